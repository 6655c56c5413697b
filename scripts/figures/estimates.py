"""Figures for "Estimators and Maximum Likelihood"."""

import numpy as np
from matplotlib.figure import Figure

from figures.notes import Passage
from figures.style import BLUE, ORANGE, mark_peak, one_panel, panels


def binomial_pmf(notes: Passage) -> Figure:
    example = notes.part("ex-coin-mle")
    flips, estimate = example.trials("S"), example.value(r"\widehat{p}")
    heads = np.arange(flips + 1)
    pmf = example.function(r"\Pr(S = k)", "k", "p")(heads, estimate)
    seen = round(flips * estimate)

    figure, axes = one_panel("number of heads, $k$", rf"$\Pr(S = k)$ when $p = {estimate:g}$")
    axes.bar(heads, pmf, width=0.7, color=[ORANGE if k == seen else BLUE for k in heads])
    mark_peak(axes, seen, pmf[seen], f"$k = {seen}$")
    axes.set_xlim(0, flips)
    return figure


def coin_likelihood(notes: Passage) -> Figure:
    example = notes.part("ex-coin-mle")
    likelihood, estimate = example.function(r"\L(p)", "p"), example.value(r"\widehat{p}")
    p = np.linspace(0, 1, 401)

    figure, axes = one_panel("probability of heads, $p$", r"likelihood, $\mathcal{L}(p)$")
    axes.plot(p, likelihood(p), color=BLUE)
    mark_peak(axes, estimate, float(likelihood(estimate)), rf"$\hat{{p}} = {estimate:g}$")
    axes.set_xlim(0, 1)
    return figure


def waiting_times(notes: Passage) -> Figure:
    examples = {"One wait": notes.part("ex-one-time"), "Two waits": notes.part("ex-two-times")}
    estimates = [example.value(r"\widehat{\lambda}") for example in examples.values()]
    rate = np.linspace(0, 5 * max(estimates), 401)

    ylabel = r"likelihood, $\mathcal{L}(\lambda)$"
    figure, row = panels(2, r"rate per minute, $\lambda$", ylabel, same_scale=False)
    for axes, (title, example), estimate in zip(row, examples.items(), estimates, strict=True):
        likelihood = example.function(r"\L(\lambda)", r"\lambda")
        axes.plot(rate, likelihood(rate), color=BLUE)
        mark_peak(axes, estimate, float(likelihood(estimate)), f"MLE {estimate:g}")
        axes.set(title=title, xlim=(0, rate[-1]))
    return figure
