"""Figures for "Fitting and Comparing Models"."""

import math

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.stats import binom

from figures.notes import Array, Passage
from figures.style import BLUE, ORANGE, PALE_BLUE, one_panel, panels

# Each model's example, and its parameters.
_MODELS = {
    "Type I": ("ex-type-one", ["a"]),
    "Type II": ("ex-type-two", ["a", "h"]),
    "Type III": ("ex-type-three", ["a", "h"]),
}
_LABELS = ("tadpoles stocked, $N$", "tadpoles eaten, $k$")


def fitted_curve(notes: Passage) -> Figure:
    figure, axes = one_panel(*_LABELS, height=2.9)
    _draw_fit(axes, notes, "Type II")
    axes.legend(loc="upper left")
    return figure


def three_models(notes: Passage) -> Figure:
    figure, row = panels(len(_MODELS), *_LABELS, same_scale=True)
    for axes, model in zip(row, _MODELS, strict=True):
        _draw_fit(axes, notes, model)
        axes.set_title(model)
    return figure


def surface(notes: Passage) -> Figure:
    stocked, eaten = _counts(notes)
    example = notes.part("ex-type-two")
    risk = example.function("p_i", "N_i", "a", "h")
    a_hat, h_hat = _estimates(example, ["a", "h"])
    a_interval, h_interval = notes.part("ex-tadpole-intervals").last_intervals(2)

    a, h = np.meshgrid(_around(a_interval), _around(h_interval))
    heights = binom.logpmf(eaten, stocked, risk(stocked, a[..., None], h[..., None])).sum(axis=-1)
    levels = np.floor(heights.max()) - np.array([7, 3, 1, 0])

    figure, axes = one_panel("attack rate, $a$", "handling time, $h$", height=2.9)
    contours = axes.contour(a, h, heights, levels, colors=BLUE, linestyles="-", linewidths=1.2)
    # The far end of each oval is clear of the cross.
    ends = [max(map(tuple, np.concatenate(pieces)), key=math.prod) for pieces in contours.allsegs]
    axes.clabel(contours, fontsize=9, manual=ends)
    axes.plot(a_interval, [h_hat, h_hat], "|-", color=ORANGE, linewidth=1.2)
    axes.plot([a_hat, a_hat], h_interval, "_-", color=ORANGE, linewidth=1.2)
    return figure


def _draw_fit(axes: Axes, notes: Passage, model: str) -> None:
    stocked, eaten = _counts(notes)
    xml_id, parameters = _MODELS[model]
    example = notes.part(xml_id)
    sizes = np.arange(1, 1.05 * stocked.max())
    risk = example.function("p_i", "N_i", *parameters)(sizes, *_estimates(example, parameters))

    axes.plot(stocked, eaten, "o", color=ORANGE, markersize=4, zorder=3, label="one tank")
    axes.plot(sizes, sizes * risk, color=BLUE, label="fitted mean")
    low, high = binom.interval(0.95, sizes, risk)
    axes.fill_between(sizes, low, high, color=PALE_BLUE, linewidth=0, label="95% band")
    axes.set(xlim=(0, sizes[-1]), ylim=(0, 1.35 * eaten.max()))


def _counts(notes: Passage) -> tuple[Array, Array]:
    table = notes.part("table-tadpoles")
    return table.series("N_i"), table.series("k_i")


def _estimates(example: Passage, parameters: list[str]) -> list[float]:
    """The values that the text states, which the checker has refitted."""
    return [example.value(rf"\widehat{{{name}}}") for name in parameters]


def _around(interval: tuple[float, float]) -> Array:
    low, high = interval
    return np.linspace(max(0, low - (high - low) / 2), high + (high - low), 121)
