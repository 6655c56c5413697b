"""The look that the figures share. No two curves differ by colour alone."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure

BLUE = "#1f5f9f"
PALE_BLUE = "#c9dcef"
ORANGE = "#b8500a"
GREY = "#555555"

STYLE = {
    # These fonts come with Matplotlib, so every machine draws the same picture.
    "font.family": "STIXGeneral",
    "mathtext.fontset": "stix",
    "font.size": 11,
    "axes.titlesize": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "legend.frameon": False,
    "lines.color": BLUE,
    "lines.linewidth": 1.8,
    "pdf.fonttype": 42,
    "svg.hashsalt": "figures",
}


def one_panel(xlabel: str, ylabel: str, height: float = 2.5) -> tuple[Figure, Axes]:
    """A figure for 80% of the width of the page."""
    figure = Figure(figsize=(5.0, height), layout="constrained")
    return figure, figure.add_subplot(xlabel=xlabel, ylabel=ylabel)


def panels(count: int, xlabel: str, ylabel: str, *, same_scale: bool) -> tuple[Figure, list[Axes]]:
    """A figure for the whole width of the page."""
    figure = Figure(figsize=(6.3, 2.7), layout="constrained")
    row = list(figure.subplots(1, count, sharey=same_scale, subplot_kw={"xlabel": xlabel}))
    row[0].set_ylabel(ylabel)
    return figure, row


def mark_peak(axes: Axes, x: float, y: float, label: str) -> None:
    axes.vlines(x, 0, y, color=ORANGE, linestyle=":", linewidth=1.2)
    axes.plot(x, y, "o", color=ORANGE)
    axes.annotate(label, (x, y), xytext=(7, 4), textcoords="offset points", color=ORANGE)
    axes.set_ylim(0, 1.15 * y)
