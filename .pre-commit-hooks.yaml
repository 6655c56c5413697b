- id: ptxcheck
  name: ptxcheck
  description: Checks the mathematics of a PreTeXt project.
  language: python
  entry: ptxcheck
  # An included file may have any name, and deleting one matters too.
  always_run: true
  # An edit to a macro or a definition can break a step in another file.
  pass_filenames: false
