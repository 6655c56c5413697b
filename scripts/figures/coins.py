"""Figures for "Reading a Likelihood"."""

from itertools import cycle

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from figures.notes import Array, Passage
from figures.style import BLUE, GREY, ORANGE, PALE_BLUE, one_panel, panels

_THETA = np.linspace(0, 1, 501)
_THETA_LABEL = r"probability of tails, $\theta$"
_RUNS = 5


def narrowing(notes: Passage) -> Figure:
    example = notes.part("ex-more-flips")
    looks = cycle([(GREY, ":"), (ORANGE, "--"), (BLUE, "-")])
    figure, axes = _relative_likelihood_panel()
    for n, k in zip(example.series("n"), example.series("k"), strict=True):
        color, dashes = next(looks)
        curve = _relative_likelihood(example, n, k)
        axes.plot(_THETA, curve, dashes, color=color, label=f"$n = {n:g}$")
    axes.legend(loc="upper left")
    return figure


def repeated_runs(notes: Passage) -> Figure:
    """The still picture of the interactive: the middle experiment, simulated a few times."""
    example = notes.part("ex-more-flips")
    n, k = example.series("n")[1], example.series("k")[1]
    counts = np.random.default_rng(4).binomial(int(n), k / n, _RUNS)

    figure, axes = _relative_likelihood_panel()
    curves = [_relative_likelihood(example, n, tails) for tails in counts]
    lines = axes.plot(_THETA, np.transpose(curves), color=BLUE, linewidth=1.2)
    truth = axes.axvline(k / n, color=ORANGE, linestyle="--")
    labels = [f"a run of {n:g} flips", rf"true $\theta = {k / n:g}$"]
    figure.legend([lines[0], truth], labels, loc="outside upper center", ncols=2)
    return figure


def curvature(notes: Passage) -> Figure:
    examples = {"Near the middle": "ex-wald", "Near the edge": "ex-wald-caveat"}
    figure, row = panels(2, _THETA_LABEL, r"$\ell(\theta) - \ell(\hat{\theta})$", same_scale=True)
    for axes, (title, xml_id) in zip(row, examples.items(), strict=True):
        _draw_parabola(axes, notes.part(xml_id))
        axes.set_title(title)
    figure.legend(*row[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def _draw_parabola(axes: Axes, example: Passage) -> None:
    log_likelihood = example.function(r"\ell(\theta)", r"\theta")
    estimate = example.value(r"\widehat{\theta}")
    bend = example.value(r"\ell''(\widehat{\theta})")
    ((low, high),) = example.last_intervals(1)
    inside = np.linspace(1e-4, 1 - 1e-4, 1001)
    around = np.linspace(estimate - 0.5, estimate + 0.5, 401)

    drop = log_likelihood(inside) - log_likelihood(estimate)
    axes.plot(inside, drop, color=BLUE, label="log-likelihood")
    axes.plot(around, bend * (around - estimate) ** 2 / 2, "--", color=ORANGE, label="parabola")
    axes.axvspan(low, high, color=PALE_BLUE, linewidth=0, label="Wald interval")
    axes.set(xlim=(around[0], around[-1]), ylim=(-4, 0.3))


def _relative_likelihood_panel() -> tuple[Figure, Axes]:
    figure, axes = one_panel(_THETA_LABEL, "relative likelihood")
    axes.set(xlim=(0, 1), ylim=(0, 1.05))
    return figure, axes


def _relative_likelihood(example: Passage, n: float, k: float) -> Array:
    heights = example.function(r"\L(\theta)", r"\theta", "n", "k")(_THETA, n, k)
    return heights / float(heights.max())
