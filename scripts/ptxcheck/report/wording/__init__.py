"""The pieces that every report is made of.

`plain` makes a document's text safe to print, `palette` colours it, and `paths` names files.
`findings` and `excerpt` describe one finding, and `summary` a whole run.
"""
