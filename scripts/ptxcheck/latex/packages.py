"""Commands of plain TeX and of common packages, defined as an author could define them.

A document's own macro of the same name takes the place of one of these.
"""

DEFINITIONS = r"""
% Plain TeX
\def\matrix#1{\begin{matrix}#1\end{matrix}}
\def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}}
\def\cases#1{\begin{cases}#1\end{cases}}
\def\eqalign#1{\begin{aligned}#1\end{aligned}}
\def\mathchoice#1#2#3#4{#1}

% PreTeXt
\def\fillinmath#1{\square}

% physics
\DeclarePairedDelimiter\abs{|}{|}
\DeclarePairedDelimiter\norm{\|}{\|}
\DeclarePairedDelimiter\pqty{(}{)}
\DeclarePairedDelimiter\bqty{[}{]}
\def\dd{\mathrm{d}}
\def\vb#1{\mathbf{#1}}
\def\va#1{\vec{#1}}
\def\vu#1{\hat{#1}}
\def\vdot{\cdot}
\def\cross{\times}
\def\qq#1{\quad\text{#1}\quad}
\DeclareMathOperator\tr{tr}
\DeclareMathOperator\Tr{Tr}
\DeclareMathOperator\rank{rank}
\DeclareMathOperator\erf{erf}
\DeclareMathOperator\sech{sech}
\DeclareMathOperator\csch{csch}
\DeclareMathOperator\arcsec{arcsec}
\DeclareMathOperator\arccsc{arccsc}
\DeclareMathOperator\arccot{arccot}

% siunitx and gensymb
\def\num#1{#1}
\def\ang#1{#1^\circ}
\def\celsius{^\circ\mathrm{C}}
\def\ohm{\text{ Ω}}
"""
