"""What a whole section is about. Its authors do not repeat that at each formula."""

from __future__ import annotations

from enum import StrEnum
from functools import lru_cache

from ptxcheck.meaning.passage import Frame, Statement
from ptxcheck.model.term import INTEGERS, Term, sym
from ptxcheck.model.trees import subterms, whole_number

_FIELD = sym("bb(F)")
# An everyday word that comes less often than this has its everyday meaning.
_SENTENCES_TO_A_MENTION = 25


class Topic(StrEnum):
    """Each is the name of a cue."""

    BITS = "about-bits"
    # Square brackets may be a class or a floor, and angle brackets an inner product.
    CLASSES = "about-classes"
    INNER_PRODUCTS = "about-inner-products"
    LOGIC = "about-logic"
    OPERATORS = "about-operators"
    RESIDUES = "about-residues"
    SQUARE_RESIDUES = "about-square-residues"
    # Groups, rings and fields, whose elements need not behave as real numbers do.
    STRUCTURES = "about-structures"


def is_about(frame: Frame, topic: Topic) -> bool:
    return _section_is_about(frame.section, topic)


@lru_cache(maxsize=len(Topic))
def _section_is_about(section: Frame, topic: Topic) -> bool:
    if any(sentence.says(topic) for sentence in section.sentences):
        return True
    if topic == Topic.STRUCTURES:
        mentions = sum(sentence.says("group-or-ring") for sentence in section.sentences)
        is_theme = mentions * _SENTENCES_TO_A_MENTION > len(section.sentences)
        return is_theme or any(map(names_a_finite_ring, section.statements))
    if topic == Topic.RESIDUES:
        relations = (each for found in section.statements for each in found.chain.relations)
        has_modulus = any(relation.modulus for relation in relations)
        return has_modulus or _section_is_about(section, Topic.STRUCTURES)
    return False


@lru_cache(maxsize=4)
def moduli_of(problem: Frame) -> tuple[int, ...]:
    """The n of the one ℤₙ or "mod n" that a problem, or the introduction to its group, names."""
    around = problem.parent.children("introduction") if problem.parent else []
    statements = [each for frame in (problem, *around) for each in frame.statements]
    parts = (part for each in statements for part in subterms(each.term or INTEGERS))
    named = [part.args[1] for part in parts if _is_finite_ring(part)]
    named += [
        each.modulus for found in statements for each in found.chain.relations if each.modulus
    ]
    moduli = {whole_number(each) for each in named}
    return tuple(each for each in moduli if each and each > 1 and len(moduli) == 1)


def ring_named_near(frame: Frame) -> Statement | None:
    """A finite ring or a modulus in the frame's problem, or in the running text just before."""
    setting = frame.setting
    siblings = setting.parent.children() if setting.parent else [setting]
    earlier = siblings[: siblings.index(setting)]
    text = [each for each in (*earlier[:1], *earlier[-2:]) if each.tag in ("p", "introduction")]
    for statement in (each for block in (setting, *text) for each in block.statements):
        if names_a_finite_ring(statement) or any(r.modulus for r in statement.chain.relations):
            return statement
    return None


def names_a_finite_ring(statement: Statement) -> bool:
    if any("GF" in side.latex for side in statement.chain.sides):
        return True
    terms = (side.term for side in statement.chain.sides if side.term)
    return any(_is_finite_ring(part) for term in terms for part in subterms(term))


def _is_finite_ring(term: Term) -> bool:
    """ℤ₅, 𝔽_p, or the ℤ/5 of ℤ/5ℤ."""
    return term.op in ("index", "div") and term.args[0] in (INTEGERS, _FIELD)
