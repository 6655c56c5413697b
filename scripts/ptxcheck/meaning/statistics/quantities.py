"""The statistics that a text can quote, and their usual symbols."""

from __future__ import annotations

import re
from enum import Enum, StrEnum, auto

from ptxcheck.model.notation import likeliest, undress
from ptxcheck.model.term import TWO, Term


class Quantity(StrEnum):
    SIZE = "size"
    MEAN = "mean"
    VARIANCE = "variance"
    DEVIATION = "standard deviation"
    MEDIAN = "median"
    MODE = "mode"
    FISHER = "Fisher information"
    BOUND = "Cramér-Rao bound"
    BY_MOMENTS = "moment estimate"
    TOTAL = "total"
    PROPORTION = "sample proportion"
    ERROR = "standard error"
    MARGIN = "margin of error"
    LEVEL = "confidence level"
    ALPHA = "significance level"
    CRITICAL = "critical value"
    STATISTIC = "test statistic"
    P_VALUE = "p-value"
    FREEDOM = "degrees of freedom"
    SLOPE = "slope"
    INTERCEPT = "intercept"
    CORRELATION = "correlation"
    DETERMINATION = "coefficient of determination"
    RESIDUAL_SQUARES = "residual sum of squares"
    TOTAL_SQUARES = "total sum of squares"
    POOLED = "pooled variance"
    GROUPS = "number of groups"
    ESTIMATE = "estimate"
    HEIGHT = "log-likelihood"
    HESSIAN = "Hessian"
    INFORMATION = "information"
    COVARIANCE = "covariance matrix"
    PARAMETERS = "number of parameters"
    AIC = "AIC"
    BIC = "BIC"
    WEIGHT = "Akaike weight"
    # These have only symbols.
    LOWER = "lower limit"
    UPPER = "upper limit"
    PARAMETER = "parameter"
    X_SQUARES = "sum of squares of x"
    PRODUCTS = "sum of products"
    MODEL_SQUARES = "sum of squares"
    MODEL_FREEDOM = "number of degrees of freedom"
    RESIDUAL_FREEDOM = "number of residual degrees of freedom"
    MODEL_MEAN = "mean square"
    RESIDUAL_MEAN = "residual mean square"
    OVERALL = "total size"
    DISTANCE = "distance from the smallest AIC"
    AT_THE_PEAK = "value at the maximum"

    @property
    def has_words(self) -> bool:
        """It has the cues "names-..." and "gives-...", which ends in its value."""
        return self in IN_WORDS


class Whose(Enum):
    """Of what a mean or a spread is."""

    SAMPLE = auto()
    POPULATION = auto()
    PRIOR = auto()
    POSTERIOR = auto()
    UNSAID = auto()


IN_WORDS = tuple(Quantity)[: tuple(Quantity).index(Quantity.LOWER)]

_LOW, _HIGH = "ℓ l L lo low lower min".split(), "h u U H hi high upper max".split()

_SYMBOLS = {
    Quantity.SIZE: "n n_1 n_2",
    Quantity.MEAN: "A_n M_n",
    Quantity.TOTAL: "sum",
    Quantity.VARIANCE: "s² S² s_1² s_2² s_x² s_y² σ² σ_1² σ_2²",
    Quantity.DEVIATION: "s s_1 s_2 s_x s_y s_d s_D σ σ_1 σ_2",
    Quantity.PROPORTION: "hat(p) hat(p)_1 hat(p)_2",
    Quantity.ERROR: "SE se SEM hat(SE) SE_bar(x) SE_hat(p) SEbar(x) SEhat(p) s_bar(x) σ_bar(x)"
    " σ_bar(X) sqrts²/n s/sqrtn",
    Quantity.MARGIN: "ME MOE MoE",
    Quantity.CRITICAL: "star(z) star(t) z_c t_c z_crit t_crit z_α t_α z_α/2 t_α/2 c_α"
    " χ_crit² χ_c² χ_α² F_crit F_α",
    Quantity.STATISTIC: "z t Z T absz abst χ² X² z_0 t_0 z_obs t_obs χ_obs² χ_0² F F_0 F_obs"
    " G² -2lnΛ -2logΛ -2lnλ -2logλ",
    Quantity.P_VALUE: "p-value P-value pvalue",
    Quantity.FREEDOM: "df dof d.f. ν",
    Quantity.ALPHA: "α",
    Quantity.HEIGHT: "ℓ hat(ℓ) ℓ_max",
    Quantity.AIC: "AIC AIC_1 AIC_2 AIC_3",
    Quantity.BIC: "BIC",
    Quantity.DISTANCE: "ΔAIC Δ_1 Δ_2 Δ_3",
    Quantity.WEIGHT: "w_1 w_2 w_3",
    Quantity.SLOPE: "b_1 hat(β)_1",
    Quantity.INTERCEPT: "b_0 hat(β)_0",
    Quantity.CORRELATION: "r",
    Quantity.DETERMINATION: "r² R²",
    Quantity.RESIDUAL_SQUARES: "RSS SSE SS_res SS_E SSW SS_W SS_within SS_error",
    Quantity.MODEL_SQUARES: "SSB SSG SSTr SS_B SS_between SS_reg",
    Quantity.MODEL_MEAN: "MSB MSG MSTr MS_B MS_between",
    Quantity.RESIDUAL_MEAN: "MSE MSW MS_E MS_W MS_within MS_error",
    Quantity.GROUPS: "k",
    Quantity.OVERALL: "N n_T",
    Quantity.POOLED: "s_p² S_p² s_pooled²",
    Quantity.TOTAL_SQUARES: "SST TSS SS_tot SS_T S_yy SS_yy",
    Quantity.X_SQUARES: "S_xx SS_xx",
    Quantity.PRODUCTS: "S_xy SS_xy",
    Quantity.LOWER: " ".join(f"{letter}_{end}" for letter in "μpθ" for end in _LOW),
    Quantity.UPPER: " ".join(f"{letter}_{end}" for letter in "μpθ" for end in _HIGH),
    Quantity.PARAMETER: "μ p θ π μ_0 p_0 θ_0",
}

_BY_SYMBOL = {
    symbol: quantity for quantity, listed in _SYMBOLS.items() for symbol in listed.split()
}

# The label of a sample, as in `n_A` or `s_B`.
_GROUP = re.compile("(?<=^[nsσ]_)[ABCFMXY]")
_MOST_PARTS = 8


def spelling(term: Term) -> str:
    """A name as one word: "s²", "z_α/2"."""
    term = likeliest(term)
    parts = [spelling(each) for each in term.args[:_MOST_PARTS]]
    match term.op:
        case "pow" if term.args[1] == TWO:
            return f"{parts[0]}²"
        case "index":
            return "_".join(parts)
        case "div":
            return "/".join(parts)
        case "sum" if term.args[0].op == "index":
            return "sum"
        case "neg":
            return f"-{parts[0]}"
        case "differential":
            return f"d{parts[0]}"
        case "mul" | "call":
            return "".join(parts)
        case "sym" | "word" | "num" | "fn":
            return term.name + "".join(parts)
    return "?"


def quantity_named(name: Term) -> Quantity | None:
    base = name.args[0] if name.op == "index" else name
    if base.op == "sym" and undress(base.name)[0] == "bar":
        return Quantity.MEAN
    is_a_quantile = re.match(r"[zZtχF]_(?:\d+_)*0?\.\d", spelling(name))
    return Quantity.CRITICAL if is_a_quantile else _BY_SYMBOL.get(_GROUP.sub("1", spelling(name)))


def variable_of(name: str) -> str:
    """The x of `x̄` or of `s_x`, as they are spelt."""
    found = re.match(r"bar\((.)|s_([xyd])", name)
    return (found[1] or found[2]).lower() if found else ""
