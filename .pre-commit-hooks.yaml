- id: ptxcheck
  name: ptxcheck
  description: Checks the mathematics of a PreTeXt project.
  language: python
  entry: ptxcheck
  files: (\.(ptx|xml)|ptxcheck\.toml|ptxcheck-baseline\.json)$
  # An edit to a macro or a definition can break a step in another file.
  pass_filenames: false
