"""The names of commands that exist, whether or not we can read them."""

from __future__ import annotations


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


# Defined by LaTeX, amsmath or amssymb, which every PreTeXt PDF loads.
LATEX_COMMANDS = _commands(
    """
    a b c d i j k l o r t u v H L O P S aa AA ae AE oe OE ss SS dh DH dj DJ ng NG th TH ij IJ
    dag ddag copyright pounds TeX LaTeX em bf it rm sf sl sc tt cal mit emph item par label ref
    eqref cite index date time day month year line span box char count dimen skip output input
    value title author part section center circle vector oval put frame fill stop space
    null empty left right middle begin end over atop above choose brace brack root of sp sb
    alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda
    mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega digamma
    Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega varXi varPi varSigma varUpsilon
    varPsi aleph beth gimel daleth hbar hslash ell wp Re Im imath jmath partial nabla infty
    eth mho Finv Game Bbbk complement prime backprime emptyset varnothing forall exists nexists
    neg lnot top bot angle measuredangle sphericalangle triangle triangledown vartriangle
    blacktriangle blacktriangledown square Box blacksquare Diamond lozenge blacklozenge bigstar
    surd flat natural sharp clubsuit diamondsuit heartsuit spadesuit checkmark maltese yen
    circledR circledS diagup diagdown backslash
    arccos arcsin arctan arg cos cosh cot coth csc deg det dim exp gcd hom inf ker lg lim liminf
    limsup ln log max min Pr sec sin sinh sup tan tanh injlim projlim varliminf varlimsup
    varinjlim varprojlim mod bmod pmod pod
    sum prod coprod int iint iiint iiiint idotsint oint smallint bigcap bigcup bigsqcup bigvee
    bigwedge bigodot bigoplus bigotimes biguplus
    pm mp times div cdot ast star circ bullet cap cup uplus sqcap sqcup vee wedge land lor
    setminus wr diamond bigtriangleup bigtriangledown triangleleft triangleright lhd rhd unlhd
    unrhd oplus ominus otimes oslash odot bigcirc dagger ddagger amalg dotplus Cap Cup doublecap
    doublecup barwedge veebar doublebarwedge boxminus boxtimes boxdot boxplus divideontimes ltimes
    rtimes leftthreetimes rightthreetimes curlywedge curlyvee circleddash circledast circledcirc
    le leq ge geq ne neq equiv sim simeq approx cong propto in ni owns notin not subset supset
    subseteq supseteq sqsubset sqsupset sqsubseteq sqsupseteq ll gg lll ggg llless gggtr prec succ
    preceq succeq asymp doteq Doteq doteqdot models perp mid parallel bowtie Join smile frown vdash
    dashv vDash Vdash Vvdash nvdash nvDash nVdash nVDash eqslantless eqslantgtr lesssim gtrsim
    lessapprox gtrapprox lessdot gtrdot lessgtr gtrless lesseqgtr gtreqless lesseqqgtr gtreqqless
    risingdotseq fallingdotseq backsim backsimeq eqsim subseteqq supseteqq Subset Supset
    preccurlyeq succcurlyeq curlyeqprec curlyeqsucc precsim succsim precapprox succapprox
    vartriangleleft vartriangleright trianglelefteq trianglerighteq blacktriangleleft
    blacktriangleright smallsmile smallfrown bumpeq Bumpeq eqcirc circeq shortmid shortparallel
    between pitchfork varpropto backepsilon therefore because nleqslant ngeqslant nleqq ngeqq
    lneq gneq lneqq gneqq lvertneqq gvertneqq lnsim gnsim lnapprox gnapprox nprec nsucc npreceq
    nsucceq precneqq succneqq precnsim succnsim precnapprox succnapprox nshortmid nparallel
    nshortparallel ntriangleleft ntriangleright ntrianglelefteq ntrianglerighteq nsubseteqq
    nsupseteqq varsubsetneq varsupsetneq subsetneqq supsetneqq varsubsetneqq varsupsetneqq
    to gets iff implies uparrow downarrow updownarrow Uparrow Downarrow Updownarrow nearrow
    searrow swarrow nwarrow hookleftarrow hookrightarrow leftharpoonup leftharpoondown
    rightharpoonup rightharpoondown rightleftharpoons leftrightharpoons upharpoonleft
    upharpoonright downharpoonleft downharpoonright restriction dashrightarrow dashleftarrow
    leftleftarrows rightrightarrows leftrightarrows rightleftarrows upuparrows downdownarrows
    Lleftarrow Rrightarrow twoheadleftarrow twoheadrightarrow leftarrowtail rightarrowtail
    looparrowleft looparrowright curvearrowleft curvearrowright circlearrowleft circlearrowright
    Lsh Rsh multimap leftrightsquigarrow nleftarrow nrightarrow nLeftarrow nRightarrow
    nleftrightarrow nLeftrightarrow xleftarrow xrightarrow
    hat check breve acute grave tilde bar vec dot ddot dddot ddddot mathring widehat widetilde
    overline underline overbrace underbrace overleftarrow overrightarrow overleftrightarrow
    underleftarrow underrightarrow underleftrightarrow
    frac dfrac tfrac cfrac genfrac binom dbinom tbinom sqrt boxed text substack sideset buildrel
    stackrel overset underset operatorname tag intertext shoveleft shoveright leftroot uproot
    dots ldots cdots vdots ddots hdots hdotsfor ldotp cdotp colon quad qquad vert Vert lvert rvert
    lVert rVert langle rangle lfloor rfloor lceil rceil lgroup rgroup lmoustache rmoustache
    arrowvert Arrowvert bracevert ulcorner urcorner llcorner lrcorner
    matrix pmatrix cases array eqalign eqalignno displaylines cr hline cline vline multicolumn
    noalign omit mathchoice mathpalette raise lower moveleft moveright vcenter vbox vtop skew
    overwithdelims atopwithdelims abovewithdelims arraystretch arraycolsep setlength newline
    newenvironment renewenvironment ifx ifmmode else fi csname endcsname expandafter eqno leqno
    smallskip medskip bigskip noindent centering textbackslash textsuperscript textsubscript
    textcircled textcent textbullet textendash textemdash textquotedblleft textquotedblright
    """
)

# From MathJax and the extensions that a document may load: physics, mhchem, mathtools and others.
PACKAGE_COMMANDS = _commands(
    """
    require unicode class cssId style href mathtip texttip toggle endtoggle enclose mmlToken
    hdashline Rule Space oldstyle frak scr omicron overparen underparen oiint oiiint iddots xmapsto
    xLeftarrow xRightarrow xleftrightarrow xLeftrightarrow xlongequal xtofrom xtwoheadrightarrow
    xtwoheadleftarrow xhookrightarrow xhookleftarrow xrightleftharpoons overbracket underbracket
    prescript splitfrac splitdfrac vcentcolon shortintertext MoveEqLeft Aboxed adjustlimits
    smashoperator cramped bigtimes vdotswithin rowcolor cellcolor columncolor llbracket rrbracket ce
    pu bra ket braket Bra Ket Braket ketbra set Set vqty Bqty eval order comm acomm pb cp grad
    gradient divergence curl laplacian fdv var differential derivative partialderivative trace Trace
    Res pv PV qc qif qthen qand qor qfor expval ev mel ip op dyad mqty pmqty bmqty vmqty imat dmat
    micro perthousand cent systeme sysdelim polylongdiv upalpha upbeta upgamma updelta uptheta
    uplambda upmu upsigma uptau upphi upomega rotatebox scalebox resizebox reflectbox circled ding
    knowl tikz node draw xymatrix
    """
)
