"""From claims and the outcomes of their routes to findings. No other stage chooses a verdict.

A `trial` is one claim with its outcomes. If it is refuted, `doubts` opens and closes the doubts
about it, by the `evidence` of the claims around it. `verdict` then words the finding, and `section`
leaves one finding for each place and each slip.
"""

from ptxcheck.judge.section import judge, settle

__all__ = ["judge", "settle"]
