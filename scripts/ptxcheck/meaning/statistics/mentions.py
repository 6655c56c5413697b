"""The places where a text gives a statistic a value, by its symbol or by its name."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache

from ptxcheck.meaning.passage import Phrase, Sentence, Statement
from ptxcheck.meaning.statistics.quotes import Quote, bare_reply, equal_sides, quote_in, quote_of
from ptxcheck.meaning.statistics.story import story_of
from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import TWO, Term, sym
from ptxcheck.prose.cue import MATH


class Quantity(StrEnum):
    SIZE = "size"
    MEAN = "sample mean"
    VARIANCE = "sample variance"
    DEVIATION = "sample standard deviation"
    MEDIAN = "median"
    TOTAL = "total"
    PROPORTION = "sample proportion"
    # The words do not say whether these are the sample's or the population's.
    SOME_MEAN = "mean"
    SOME_VARIANCE = "variance"
    SOME_DEVIATION = "standard deviation"
    ERROR = "standard error"
    MARGIN = "margin of error"
    CRITICAL = "critical value"
    STATISTIC = "test statistic"
    P_VALUE = "p-value"
    FREEDOM = "degrees of freedom"
    POWER = "power"
    EXPECTED = "expected count"
    SLOPE = "slope"
    INTERCEPT = "intercept"
    CORRELATION = "correlation"
    DETERMINATION = "coefficient of determination"
    RESIDUAL_SQUARES = "residual sum of squares"
    TOTAL_SQUARES = "total sum of squares"
    # These have only symbols.
    LOWER = "lower limit"
    UPPER = "upper limit"
    KNOWN_VARIANCE = "σ²"
    KNOWN_DEVIATION = "σ"
    PARAMETER = "parameter"
    MISS = "β"
    X_SQUARES = "sum of squares of x"
    PRODUCTS = "sum of products"


_IN_WORDS = tuple(Quantity)[: tuple(Quantity).index(Quantity.LOWER)]
_LOW, _HIGH = "ℓ l L lo low lower min".split(), "h u U H hi high upper max".split()
_SYMBOLS = {
    Quantity.SIZE: "n n_1 n_2",
    Quantity.MEAN: "A_n M_n",
    Quantity.VARIANCE: "s² S² s_1² s_2² s_x² s_y²",
    Quantity.DEVIATION: "s s_1 s_2 s_x s_y",
    Quantity.PROPORTION: "hat(p) hat(p)_1 hat(p)_2",
    Quantity.ERROR: "SE se SEM hat(SE) SE_bar(x) SE_hat(p) SEbar(x) SEhat(p) s_bar(x) σ_bar(x)"
    " σ_bar(X) sqrts²/n s/sqrtn",
    Quantity.MARGIN: "ME MOE MoE",
    Quantity.CRITICAL: "star(z) star(t) z_c t_c z_crit t_crit z_α t_α z_α/2 t_α/2 c_α"
    " χ_crit² χ_c² χ_α²",
    Quantity.STATISTIC: "z t Z T χ² X² z_0 t_0 z_obs t_obs χ_obs² χ_0²",
    Quantity.P_VALUE: "p-value P-value pvalue",
    Quantity.FREEDOM: "df dof d.f. ν",
    Quantity.POWER: "power Power",
    Quantity.MISS: "β",
    Quantity.SLOPE: "b_1 hat(β)_1",
    Quantity.INTERCEPT: "b_0 hat(β)_0",
    Quantity.CORRELATION: "r",
    Quantity.DETERMINATION: "r² R²",
    Quantity.RESIDUAL_SQUARES: "RSS SSE SS_res SS_E",
    Quantity.TOTAL_SQUARES: "SST TSS SS_tot SS_T S_yy SS_yy",
    Quantity.X_SQUARES: "S_xx SS_xx",
    Quantity.PRODUCTS: "S_xy SS_xy",
    Quantity.LOWER: " ".join(f"{letter}_{end}" for letter in "μpθ" for end in _LOW),
    Quantity.UPPER: " ".join(f"{letter}_{end}" for letter in "μpθ" for end in _HIGH),
    Quantity.KNOWN_VARIANCE: "σ² σ_1² σ_2²",
    Quantity.KNOWN_DEVIATION: "σ σ_1 σ_2",
    Quantity.PARAMETER: "μ p θ π μ_0 p_0 θ_0 μ_1 μ_a p_a",
}
_BY_SYMBOL = {
    symbol: quantity for quantity, listed in _SYMBOLS.items() for symbol in listed.split()
}
_LONGEST_SYMBOL = 8
_VAGUE = (Quantity.SOME_MEAN, Quantity.SOME_VARIANCE, Quantity.SOME_DEVIATION, Quantity.TOTAL)
# A z may be a critical value, and a p a p-value, if the words say so.
_OVERRULED = (*_VAGUE, Quantity.STATISTIC, Quantity.PARAMETER)


@dataclass(frozen=True, slots=True)
class Mention:
    quantity: Quantity
    quote: Quote
    sentence: Sentence
    # What stands before the `=`, if anything does.
    symbol: Term | None = None
    # The words that lead up to it, within its clause.
    lead: str = ""

    @property
    def letter(self) -> str:
        """The x of `x̄` or of `s_x`."""
        name = spelling(self.symbol) if self.symbol else ""
        if name.startswith("bar("):
            return name[4].lower()
        return name[2] if name[:3] in ("s_x", "s_y") else ""


def spelling(term: Term) -> str:
    """A name as one word: "s²", "z_α/2"."""
    term = likeliest(term)
    parts = [spelling(each) for each in term.args[:_LONGEST_SYMBOL]]
    match term.op:
        case "pow" if term.args[1] == TWO:
            return f"{parts[0]}²"
        case "index":
            return "_".join(parts)
        case "div":
            return "/".join(parts)
        case "differential":
            return f"d{parts[0]}"
        case "mul" | "call":
            return "".join(parts)
        case "sym" | "word" | "num" | "fn":
            return term.name + "".join(parts)
    return "?"


def _quantity_of(name: Term) -> Quantity | None:
    base = name.args[0] if name.op == "index" else name
    if base.op == "sym" and undress(base.name)[0] == "bar":
        return Quantity.MEAN
    match name:
        case Term("sum", (Term("index", (Term("sym"), subscript)), *_)) if subscript == sym("i"):
            return Quantity.TOTAL
    return _BY_SYMBOL.get(spelling(name))


@lru_cache(maxsize=256)
def mentions_in(sentence: Sentence) -> tuple[Mention, ...]:
    """In reading order. The words decide what a symbol beside them means."""
    found = {
        each.quote.span: each
        for statement in sentence.statements
        for each in _by_symbol(sentence, statement)
    }
    for each in _in_words(sentence):
        known = found.get(each.quote.span)
        if known is None or (known.quantity in _OVERRULED and each.quantity not in _VAGUE):
            found[each.quote.span] = replace(each, symbol=known.symbol if known else None)
        elif known.quantity is each.quantity:
            found[each.quote.span] = replace(known, lead=each.lead)
    return tuple(sorted(found.values(), key=lambda each: each.quote.span[1:3])) or tuple(
        _as_asked(sentence)
    )


def _by_symbol(sentence: Sentence, statement: Statement) -> Iterator[Mention]:
    quote = quote_of(statement)
    names = [side.term for side in equal_sides(statement)[:-1] if side.term]
    quantity = next(filter(None, map(_quantity_of, names[:1])), None)
    if quote and quantity:
        is_tail = (
            quantity is Quantity.PARAMETER
            and sentence.says("names-p-value")
            and names[0].name == "p"
        )
        yield Mention(
            Quantity.P_VALUE if is_tail else quantity,
            quote,
            sentence,
            names[0],
            _clause(statement.before),
        )


def _clause(words: str) -> str:
    return words.replace(" and ", ",").replace(";", ",").rpartition(",")[2]


def _in_words(sentence: Sentence) -> Iterator[Mention]:
    for quantity in _IN_WORDS:
        for phrase in sentence.cued(f"gives-{quantity}"):
            quote = quote_in(phrase, "value")
            if quote and quote.term.op != "tuple" and not _is_something_else(phrase, quote):
                lead = _clause(sentence.text[: phrase.found.start("value")])
                yield Mention(quantity, quote, sentence, lead=lead)


def _is_something_else(phrase: Phrase, quote: Quote) -> bool:
    """The 3 of "the mean of 3 and 5", or of "the mean and the variance are 3 and 5".

    Nor is a y-value a p-value.
    """
    before = phrase.sentence.text[: phrase.found.start("value")]
    if phrase.words().startswith(f"{MATH}-value"):
        return phrase.statements()[0].latex.strip() not in ("p", "P")
    is_operand = before.endswith(" of ") and phrase.words().split()[0] in (
        "mean",
        "average",
        "sum",
        "median",
    )
    earlier = before[: phrase.found.start()].lower()
    is_second = earlier.endswith((" and ", " and the ")) and " are" in phrase.words()
    return is_second or (is_operand and earlier.endswith("the ") and quote.term.op == "num")


def _as_asked(sentence: Sentence) -> Iterator[Mention]:
    """A bare answer is the one quantity that its question asks for."""
    reply = bare_reply(sentence)
    quote = reply and quote_in(reply, "value")
    told = story_of(sentence).sentences[:-1] if quote else ()
    asking = [each for each in told if each.says("asking")]
    if quote and len(asking) == 1:
        start = asking[0].cued("asking")[0].found.end()
        named = {
            quantity
            for quantity in _IN_WORDS
            for phrase in asking[0].cued(f"names-{quantity}")
            if asking[0].text[start : phrase.found.start()].strip() in ("", "the", "its", "their")
        }
        if len(named) == 1 and " and " not in asking[0].text[start:]:
            yield Mention(named.pop(), quote, sentence)
