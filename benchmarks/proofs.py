"""Count and time the proofs of equalities on a PreTeXt source, by method, in one process.

python benchmarks/proofs.py SOURCE
"""

from __future__ import annotations

import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable

from ptxcheck.decide.dispatch import decide
from ptxcheck.decide.symbolic import prove
from ptxcheck.document.load import load_documents
from ptxcheck.meaning.sections import sections_of
from ptxcheck.rules.collect import claims_of

METHODS = {"normal_forms_agree": "sparse polynomials", "_same": "general methods"}


class Tally:
    def __init__(self) -> None:
        self.tried: Counter[str] = Counter()
        self.proved: Counter[str] = Counter()
        self.seconds: dict[str, float] = defaultdict(float)

    def counting(self, name: str, method: Callable[..., bool]) -> Callable[..., bool]:
        def counted(*arguments: object) -> bool:
            start = time.process_time()
            self.tried[name] += 1
            try:
                is_proved = method(*arguments)
            finally:
                self.seconds[name] += time.process_time() - start
            self.proved[name] += is_proved
            return is_proved

        return counted


def main(source: str) -> None:
    claims = [
        claim for section in sections_of(load_documents(source)[0]) for claim in claims_of(section)
    ]
    tally, start = Tally(), time.process_time()
    for function, name in METHODS.items():
        setattr(prove, function, tally.counting(name, getattr(prove, function)))
    for claim in claims:
        any(decide(route.goal).holds for route in claim.routes)
    print(f"{len(claims)} claims decided in {time.process_time() - start:.1f} s of processor time")
    for name in METHODS.values():
        print(f"{name}: {tally.proved[name]} of {tally.tried[name]} in {tally.seconds[name]:.1f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
