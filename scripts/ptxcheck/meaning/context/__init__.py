"""From a scope to the context of one goal.

`selection` is the way in. `use` says which facts may be drawn on, and `definitions` and
`assumptions` choose among them.
"""

from ptxcheck.meaning.context.selection import Selection, context_for, select, variables_of
from ptxcheck.meaning.context.use import Use

__all__ = ["Selection", "Use", "context_for", "select", "variables_of"]
