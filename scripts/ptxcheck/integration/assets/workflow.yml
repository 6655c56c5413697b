# Checks the mathematics of each pull request, and marks the lines that are wrong.
name: ptxcheck

on:
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 20
    env:
      # What pip installs ptxcheck from: a git URL, or a wheel's URL or path in this repository.
      PTXCHECK_SOURCE: @source
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          # The pull request's merge commit, and the branch that it goes into, which is HEAD^.
          fetch-depth: 2
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - name: Install ptxcheck
        run: python -m pip install "${PTXCHECK_SOURCE:?is empty. Set it to a git URL of ptxcheck.}"
      - name: Check the notes
        working-directory: @folder
        # To fail only on what the pull request brings, with no baseline, add: --since HEAD^
        run: ptxcheck --format github
