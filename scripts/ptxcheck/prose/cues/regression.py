"""Phrases about regression."""

from ptxcheck.prose.cue import Cue

BEST_LINE = (
    r"(?:least[- ]squares|(?:linear )?regression (?:line|equation|gives)|linear regression"
    r"|best[- ](?:linear )?fit(?:ting)? (?:line|as|is)|line of best fit)"
)

CUES = (
    Cue("least-squares", BEST_LINE),
    Cue(
        "about-regression",
        rf"{BEST_LINE}|best fit|\bregression|\bcorrelation|coefficient of determination|\bresidual",
    ),
    Cue("predicting", r"^(?!.*\b(?:actual|observed|residual)).*\bpredict"),
    Cue(
        "other-line",
        r"\b(?:by eye|eyeball\w*|guess\w*|propos\w+|candidate|another|compar\w+|not the"
        r"|trend line|weighted|origin|since|years? after"
        r"|logarithm\w*|transform\w*|coded|quadratic|exponential|multiple|median|instead"
        r"|rather than)\b",
    ),
    Cue("heads-prediction", r"\bpred|\bfit(?:ted)?\b|^\\(?:wide)?hat ?\{? ?[yY]\}?(?:_\{?i\}?)?$"),
    Cue(
        "heads-residual",
        r"\bres(?:id\w*)?\b|\berror\b"
        r"|^e_\{?i|^\W*(?:\\left\()?[yY](?:_\{?i\}?)? ?- ?\\(?:wide)?hat",
    ),
    Cue("heads-deviation", r"^\W*(?:\\left\()?[yY](?:_\{?i\}?)? ?- ?\\\w+ ?\{? ?(?:avg|mean)"),
    Cue("heads-square", r"\^ ?\{?2|²|\bsquare"),
)
