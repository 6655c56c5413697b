"""Phrases that say whether the author asserts a formula."""

from ptxcheck.prose.cue import Cue

_NOT = r"(?:\bnot|\bcannot|n['’]t)"
_PERSON = r"(?!We|It|This|That|You|Theorem|Rule|Test|Law|Property|Definition)(?-i:[A-Z][a-z]+)"
_LEARNER = r"(?:classmates?|friends?|students?|pupils?|someone|people)"
_DOES_MATHEMATICS = (
    "simplified|solved|wrote|writes?|claim(?:s|ed)?|says?|said|thinks?|thought|got|tried"
    "|argue[sd]?|reason(?:s|ed)|hands? in|handed in|believes?|insists?"
)
_WORKING = (
    r"(?:this|that|it|which|what|something|they|work|working|steps?|lines?|reasoning|solutions?"
    r"|calculations?|computations?|arguments?|simplifications?|approach|method|results?|algebra)"
)
_FAULTY = r"(?:wrong|incorrect|invalid|nonsense|nonsensical|flawed|a mistake|an error)"
_ABSURD = "absurd|nonsens|impossible|contradict|inconsistent|ridiculous|silly"
# A denial reaches a formula unless a new clause, or a phrase that gives a reason, opens on the way.
_NEW_CLAUSE = (
    "with|since|because|until|after|so|as|and|but|hence|thus|then|is|are|was|equals|gives|leaves|by"
    "|than|only|just|hard|difficult|help|doubt|surpris\\w+|forget|chance|probability"
)
_DENIED = rf"(?:{_NOT}|\bnever) (?:(?!(?:{_NEW_CLAUSE})\b)\w+ ){{0,4}}$"
_SAID_TO_BE_FALSE = (
    rf"(?:\bfalse|\buntrue|{_NOT} (?:true|the case))(?: in general)? that\b(?:[^,;:]|, n?or that)*$"
)

CUES = (
    # Anywhere in a problem or paragraph: some of its mathematics may be false on purpose.
    # A bare "wrong" or "mistakes" is not enough: problems count wrong answers and typing mistakes.
    Cue("on-show", rf"(?:\b{_WORKING}|¤),?(?: \w+)?(?: is| was| are| be|['’]s)(?: \w+)? {_FAULTY}"),
    Cue("on-show", rf"\b(?:wrong|incorrect|erroneous|mistaken) (?:{_WORKING}|way|to)\b"),
    Cue("on-show", r"\b(?:went|goes|gone|going) wrong\b|(?:^|¤ \(?)(?:wrong|incorrect)\b"),
    Cue("on-show", r"\b(?:wrongly|incorrectly|mistakenly|erroneously) (?!reject|accept|diagnos)"),
    Cue("on-show", r"\b(?:a|the|this|that|any|common|frequent|classic|same) (?:\w+ )?mistakes?\b"),
    Cue("on-show", r"\b(?:astray|fallac|bogus|misconception)"),
    Cue("on-show", r"\b(?:the|any|logical|subtle) flaws?\b|\bflaws? in th(?:is|e following)"),
    Cue("on-show", rf"\b(?:flawed|faulty) (?:{_WORKING}|proofs?|logic|derivation)"),
    Cue("on-show", r"\b(?:find|spot|identify|locate|correct|explain) (?:the|any|each) errors?\b"),
    Cue(
        "on-show",
        r"\b(?:common|(?:ma[dk]e|contain)s? an?|what|which|algebraic|arithmetic) errors?\b",
    ),
    Cue(
        "on-show",
        r"\b(?:nonsensical|invalid (?:step|reasoning|argument))|[“\"](?:proof|prove)[”\"]",
    ),
    Cue(
        "on-show",
        rf"{_NOT} (?:correct|valid|right|legal|acceptable)\b|\b(?:do not|never) write(?! out)",
    ),
    Cue(
        "on-show",
        rf"\b{_LEARNER}(?:['’]s {_WORKING}| (?:often |sometimes )?(?:{_DOES_MATHEMATICS}))\b",
    ),
    Cue("on-show", rf"\b{_PERSON} (?:simplified|solved|wrote|tried|claims|thinks|argues)\b"),
    Cue("on-show", rf"\b{_PERSON}['’]s (?:work|working|answer|attempt|steps)\b"),
    Cue("on-show", rf"\b{_PERSON} (?:\w+ ){{0,4}}got (?:¤[.,]|the (?:answer|following|result))"),
    Cue("on-show", rf"\b{_LEARNER} \w+ [^.]*\b(?:as follows|like this|this way)"),
    # At the start of a sentence: the mistake on show is over.
    Cue(
        "correcting",
        r"^(?:the (?:correct|right|proper) \w+ (?:is|gives)|done (?:correctly|properly)|correctly"
        r"|(?:in fact|actually|instead),? (?:we (?:have|get|find) )?¤|what is (?:true|correct))",
    ),
    # Milder: what follows at once may be false.
    Cue("misgiving", r"\b(?:tempt(?:ed|ing|ation)|naive(?:ly)?|pitfall|the trap|paradox)\b"),
    Cue("misgiving", r"\b(?:be careful[!:.]|beware|caution|carelessly|blind(?:ly| use| appl))"),
    Cue("misgiving", r"\bif (?:it|this|that) (?:were|did|held)(?: true| so)?,"),
    Cue("misgiving", r"\b(?:might|may|could) (?:guess|think|expect)\b"),
    # At the start of a paragraph: the one before it was a mistake on show.
    Cue("looking-back", rf"^[^.]{{0,30}}\b(?:this|that|it)\b[\w ]{{0,25}} (?:is|was) {_FAULTY}"),
    Cue(
        "looking-back", r"^[^.]{0,30}\b(?:went wrong|(?:is|was|find|spot) the (?:mistake|error)\?)"
    ),
    # In a problem's wording: the reader is to judge its formulas.
    Cue(
        "to-judge", r"\b(?:true|false|truth|t/f|disprove|counterexample|agree|disagree|critique)\b"
    ),
    Cue("to-judge", r"\b(?:correct(?:ly)?|properly|valid|whether|decide|which of|circle it)\b"),
    Cue("to-judge", r"\b(?:(?:fix|repair|assess|grade) (?:the|this)|any good)\b"),
    Cue("verdict-reply", r"^(?:(?:this|it|the statement) is )?(?:true|false|t|f|yes|no)\b(?! \w)"),
    Cue("about-sentences", r"\b(?:the|a|are|these) (?:sentences?|statements?|propositions?)[:,? ]"),
    Cue("about-sentences", r"\b(?:true or false|(?:whether|which) [^.]* (?:is|are) true)"),
    Cue("about-sentences", r"\blet ¤ ?: ¤"),
    # Just before a formula: it is supposed, required or asked about, and may not hold.
    Cue(
        "supposing",
        r"\b(?:if|whether|unless|would|could|might|were(?! thus| therefore)|pretend"
        r"|hop(?:e|ing)|suppos\w+|assum\w+)\b(?:(?! then )[^,;:])*$",
    ),
    Cue("supposing", _DENIED),
    Cue("supposing", _SAID_TO_BE_FALSE),
    Cue("supposing", r"\bwe (?:write|say)(?: that)? $"),
    # Before a calculation: it is what would happen, and need not be sound.
    Cue("counterfactual", r"\bif (?:\w+ ){1,2}(?:were|had)\b.*\bwould\b"),
    # Plain arithmetic is supposed only by words that govern it directly.
    Cue(
        "supposing-outright",
        r"\b(?:if|whether|unless|pretend|suppos\w+|assum\w+|hop(?:e|ing)|agree|declare)"
        r"(?: (?:that|we had|it were))* (?:¤,? (?:and|or|then) )*$",
    ),
    Cue(
        "supposing-outright",
        r"\b(?:would|could|might) (?:\w+ )?(?:require|mean|give|imply|need|say|force|get|have"
        r"|lead|make|yield|write|conclude|follow)\b[^,;]*$",
    ),
    Cue("supposing-outright", r"\bround (?:that |this |it )?to $"),
    Cue("supposing-outright", _DENIED),
    Cue("supposing-outright", _SAID_TO_BE_FALSE),
    Cue("supposing-outright", r"\b(?:the (?:equation|claim|assertion)|(?:to|we) test|predicts) $"),
    Cue("supposing-outright", r"\b(?:check|test|see) (?:if|whether)\b[^,;:]*$"),
    # Just before a formula in an exercise: the reader may take it to be true.
    Cue(
        "vouching",
        r"\b(?:show|prove|verify|note|recall|observe|use the fact|establish)"
        r"(?: that| the (?:following )?(?:identity|formula))?:? $",
    ),
    Cue("having", r"^(?:(?:so|then|thus|here),? )?we (?:have|know|see|saw|found)(?: that)? $"),
    # Just after a formula, as a remark beside it does.
    Cue(
        "disowning",
        r"^[ ,(¤]{0,8}(?:no[!)]|nope|oops|wrong|incorrect|false\b|✗|!!|\?!)",
    ),
    # Anywhere in a problem: the author knows that something in it has no ordinary value.
    Cue(
        "lacking-a-value",
        r"\b(?:diverg|vertical asymptote|discontinu|undefined|unbounded|pole|singular|ces[aà]ro"
        r"|principal value|one-sided|from the (?:left|right)|wrong|correct|absurd|ignor|pretend)"
        rf"|{_NOT} (?:exist|continuous|defined|converge)|[a-z]!|\(!\)",
    ),
    # Later in the sentence of a numerical check.
    Cue(
        "failing",
        rf"{_NOT} (?:\w+ )?(?:on|lie|in the|an? (?:root|zero|factor))\b|\bfail(?:s|ed)?\b",
    ),
    Cue("clause-break", r"[,;]|\b(?:because|since|as|so|and|but|then|is|are|was|equals|gives)\b"),
    # At the start of a sentence: it comments on the one before.
    Cue(
        "referring-back",
        r"^\W*(?:(?:a )?contradiction|th(?:is|at|ese|ere|us|erefore)|it|which|but|however|no|so"
        r"|hence|since|because|reject|clearly|obviously|we (?:have|get|reach|discard|reject)|¤ is"
        r"|the (?:last |final |resulting )?(?:equation|statement|sides|system|check))\b",
    ),
    # Near a formula: the author turns it down.
    Cue("contradicting", rf"\b(?:{_ABSURD})"),
    Cue("rejecting", rf"\b(?:false\b(?![ -](?:pos|neg|alarm|disc))|untrue|{_ABSURD})"),
    Cue("rejecting", r"\b(?:discard|reject|throw out|rule out) (?:it|that|¤)"),
    Cue("rejecting", r"\b(?:extraneous|no (?:real )?solutions?|not a solution|clearly not)"),
    Cue("rejecting", r"^ is an? (?:\w+ )?(?:equation|statement|sentence|proposition)\b"),
    Cue("rejecting", r"\bnever (?:be )?(?:true|hold|happen|equal|occur|satisf|possible|the case)"),
    Cue("rejecting", rf"{_NOT} (?:be )?(?:true|correct|right|the case|hold|check|work|equal)\b"),
    Cue("rejecting", rf"{_NOT} (?:satisf|make (?:\w+ )?sense)|\bmakes? no sense\b|^no\b[.,!]"),
    Cue("rejecting", r"\bno such\b|\b(?:cannot|can['’]t) (?:exist|happen|be\W*$)"),
    Cue("rejecting", rf"\b(?:it|they) (?:is|are|does|do) ?{_NOT}\W*$|\bsides (?:differ|disagree)"),
    Cue("rejecting", r"^reject\W*$|\b(?:th(?:at|is) fails|answer is no|reject this (?:root|sol))"),
    # At the start of a sentence: it is about one case, or a variant, of the problem in hand.
    Cue(
        "another-case",
        r"^(?:for (?!example|instance|this|these|our|all|any|each|every|the (?:given|matrix))[a-z]"
        r"|had |(?:adding|including|removing) [a-z]+,|interchanging|swapping"
        r"|in (?:seconds|minutes|hours|days|years),|if [^¤,]*,)",
    ),
)
