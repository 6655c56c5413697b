"""A chain while it is being cut."""

from __future__ import annotations

from dataclasses import dataclass, field

from ptxcheck.latex.atoms import Atom, Atoms


@dataclass(slots=True)
class Draft:
    """A chain whose sides are still atoms."""

    column: int = 0
    aside: bool = False
    apart: bool = False
    opening: Atom | None = None
    sides: list[list[Atom]] = field(default_factory=lambda: [[]])
    relations: list[Atom] = field(default_factory=list)
    # Each modulus, with the number of relations that come before it.
    moduli: list[tuple[int, Atoms]] = field(default_factory=list)

    @property
    def is_related(self) -> bool:
        return bool(self.relations or self.opening)

    @property
    def has_angle_brackets(self) -> bool:
        """Whether < and > are typed for angle brackets, as in `G = <a>`."""
        signs = [sign.text for sign in self.relations]
        opens = any(sign == "<" and not side for side, sign in zip(self.sides, signs, strict=False))
        return opens or (signs[-1:] == [">"] and not self.sides[-1])
