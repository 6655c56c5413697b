"""Phrases that say what an `=` is doing: naming, requiring, or working something out."""

from ptxcheck.prose.cue import Cue

CUES = (
    # Just before a formula: the values that come before it are put in.
    Cue(
        "putting-in",
        r"\b(?:with|when|at|if|for|since|let|substituting) (?:¤(?:,| and|, and)? )*¤"
        r"(?:,| then| gives)[\w ,]{0,40} $|^(?:then|so|thus|hence),? $",
    ),
    Cue(
        "putting-in",
        r"^(?:(?:then|so|thus|hence),? )?(?:the|its) (?:area|volume|perimeter|circumference"
        r"|discriminant) is (?:then )?$",
    ),
    Cue("concluding-from", r"¤,? (?:and )?(?:so|hence|thus)\b[\w ,]{0,40} $"),
    # What the names in hand stand for has been changed.
    Cue(
        "changing",
        r"(?:^|\b(?:if we|after|by) )(?:shift|translat|reflect|stretch|doubl|tripl|halv|rescal"
        r"|re-?index|relabel|renumber|modif)(?:e|y|y?ing)? (?:the|it|this|each|every|¤ (?:by|up))"
        r"|\bif (?:[^,]* )?instead\b",
    ),
    Cue(
        "changing",
        r"\b(?:a (?:second|different|new)|another) (?!way|approach|method|deriv|example|look|time)",
    ),
    # Just before a value: it is data, which need not fit a formula.
    Cue(
        "giving-data", r"\b(?:we are told|census|observ(?:ed|ations?)|measure\w+|recorded)\b[^;]*$"
    ),
    Cue("giving-data", r"\b(?:estimate|approximation) (?:is|that|of) $"),
    Cue("giving-data", r"\b(?:actual|in reality)\b[^;¤]*$"),
    # Just before a value: it belongs to a case that has no formula of its own.
    Cue("in-another-case", r"\b(?:in|for) the (?:second|third|other|latter)(?: \w+)?, $"),
    Cue(
        "in-another-case", r"\b(?:after (?:that|this)|afterwards?|from then on|thereafter)\b[^;¤]*$"
    ),
    Cue("in-another-case", r"\ban? (?:\w+ )?(?:model|approximation|fit)\b[^;¤]*$"),
    Cue("in-another-case", r"^(?:had|were|with)(?: [a-z]+){1,4} \d[\d.]*, $"),
    # Before a formula: it is a condition to be met.
    Cue(
        "requiring",
        r"\b(?:when(?:ever)?|where(?! we can| possible)|such that|so that|for which|at which"
        r"|until|provided|iff"
        r"|solv\w+|set(?:ting|s)?|equat\w+|satisf\w+|requir\w+|wants?|needs?|must|condition"
        r"|constraint|curves?|lines?|graphs?|inequality|solutions?|roots?|zeros?)\b[^,;]*$",
    ),
    Cue("imposing", r"\b(?:satisf\w+|such that|so that|conditions?|subject to|requir\w+)\b[^;]*$"),
    Cue("imposing", r"\b(?:want|need)s? $"),
    Cue(
        "equating",
        r"\b(?:(?:when|where|if|suppose|assume|requires?|needs?|forces?|gives?|obeys|satisf\w+"
        r"|such|relations?|equations?)(?: that)?|are (?:all )?equal|in the \w*group),?:? $",
    ),
    # Just before an equation: the author puts it forward as a law, or at least as known.
    Cue(
        "proving-identities",
        r"(?:^|[,.] )(?:prove|verify|establish|show)\b(?! or\b)"
        r"[\w ]{0,40} identit(?:y|ies)\b(?! or\b)",
    ),
    Cue(
        "naming-an-identity",
        r"\b(?:the|an?) (?:[\w'’-]+ ){0,3}identity(?: (?:is|says|states)(?: that)?)?[,:]? $",
    ),
    Cue(
        "for-all",
        r"\bfor (?:all|every|any) (?:(?:real|positive|negative|non-?zero|numbers?|"
        r"values?|angles?|events|sets|two|of) )*"
        r"{:maths}[,:]? (?:we (?:have|get|(?:may|can) write)(?: that)?:? )?$",
    ),
    Cue(
        "recalling",
        r"\b(?:recall(?:ing)?|remember(?:ing)?|we know|the fact|namely)(?: that)?[,:]? $",
    ),
    Cue(
        "recalling",
        r"\b(?:laws?|rules?|propert(?:y|ies)|formulas?|theorem)(?: (?:of|for) [\w ]{1,30}?)?"
        r"(?:,|:| (?:says|states|gives|tells us)(?: that)?)(?: we have)? $",
    ),
    Cue("recalling", r"\bthe (?:correct|right|true) (?:expansion|factori\w+|identity|rule) is:? $"),
    Cue("recalling", r"\bwhenever ¤,(?: we have)? $"),
    Cue("in-a-hypothesis", r"\b(?:if|suppose|assume|let|defin\w+)\b(?!.*\bthen\b)"),
    Cue("following", r"^(?:then|we (?:then )?have|it follows that|for [^,]*,)(?: we have)?[,:]? $"),
    # Just after an equation.
    Cue(
        "for-all-after", r"^,? (?:holds |is true )?for (?:all|every|any) (?:real|¤|values?|angles?)"
    ),
    # Just before a bound: it is the range of what follows in the sentence, or of all that follows.
    Cue(
        "in-range",
        r"\b(?:for(?: all| any| every)?|if|when(?:ever)?|where|with|since) (?:¤,? and )?$",
    ),
    Cue(
        "from-now-on",
        r"(?:\b(?:suppose|assume|let|given|take|fix|consider|look at)(?: that| only)?"
        r"|^(?=an? |the )) ?(?:(?:an?|the) \w+ |(?:an? [\w ]{1,15})?¤,? (?:and|where|with) )?$",
    ),
    Cue(
        "any-real",
        r"\b(?:all|every|any) (?:non-?zero )?real (?:numbers? |values? of )?{names:maths}",
    ),
    Cue("any-real", r"{names:maths} (?:is|are|be) (?:any|an arbitrary) (?:non-?zero )?real"),
    # Before a formula: it gives a name.
    Cue("letting", r"\b(?:let(?:ting)?|put(?:ting)?|defin\w+|denot\w+|write|take|choose)\b[^;:]*$"),
    # Anywhere in a problem or paragraph: its lone equations are probably to be solved.
    Cue(
        "about-equations",
        r"\b(?:solv\w+|solutions?|equations?|intersect\w*|satisf\w+|roots?|zeros?|meets?|cross\w*"
        r"|equal|same|when|where|if|curves?|constraint|values? of|unknowns?|critical|constants?)\b",
    ),
    Cue(
        "about-solving",
        r"\b(?:solv\w+|solutions?|equations?|intersect\w*|satisf\w+|meets?|both sides)\b",
    ),
    # Anywhere in a problem or paragraph: its lone equations probably hold for all values.
    Cue(
        "about-identities",
        r"\b(?:identit(?:y|ies)|for (?:all|every|any)|simplif\w+|expand\w*|expansion|factor\w*"
        r"|rewrit\w+|multipl\w+ out|distribut(?:e|ing)|shows that|rules?|laws?|note that"
        r"|complet\w+ the square|partial fractions?|common denominator|long division"
        r"|combin(?:e|ing)|can be written)\b",
    ),
)
