"""Every figure by name, and keeping the files in assets/figures up to date."""

from collections.abc import Callable, Iterable
from io import BytesIO
from pathlib import Path

import matplotlib.style
import numpy as np
import pymupdf
from matplotlib.figure import Figure

from figures import coins, estimates, tadpoles
from figures.notes import Passage, load_notes
from figures.style import STYLE

FOLDER = Path("assets/figures")

# The source shows one of these with <image source="figures/NAME">.
FIGURES: dict[str, Callable[[Passage], Figure]] = {
    "binomial-pmf": estimates.binomial_pmf,
    "coin-likelihood": estimates.coin_likelihood,
    "waiting-times": estimates.waiting_times,
    "narrowing": coins.narrowing,
    "coin-flips": coins.repeated_runs,
    "curvature": coins.curvature,
    "tadpole-fit": tadpoles.fitted_curve,
    "surface": tadpoles.surface,
    "three-models": tadpoles.three_models,
}

# SVG is for the web and PDF for print. Neither records when it was drawn.
_METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None},
    "pdf": {"CreationDate": None, "Creator": None, "Producer": None},
}

# Out of 255. Rounding differs between machines, but by far less than this.
_UNSEEN_DIFFERENCE = 8


def redraw(project: Path, names: Iterable[str] = FIGURES) -> list[str]:
    """Write each picture that is missing or would look different, and return those files' names."""
    notes = load_notes(project)
    (project / FOLDER).mkdir(parents=True, exist_ok=True)
    changed = []
    for name in names:
        for kind, picture in _render(FIGURES[name], notes).items():
            file = project / FOLDER / f"{name}.{kind}"
            if not (file.exists() and _look_alike(file.read_bytes(), picture, kind)):
                file.write_bytes(picture)
                changed.append(file.name)
    return changed


def _render(draw: Callable[[Passage], Figure], notes: Passage) -> dict[str, bytes]:
    pictures = {}
    with matplotlib.style.context(["default", STYLE]):
        figure = draw(notes)
        for kind, metadata in _METADATA.items():
            stream = BytesIO()
            figure.savefig(stream, format=kind, metadata=metadata)
            pictures[kind] = stream.getvalue()
    return pictures


def _look_alike(old: bytes, new: bytes, kind: str) -> bool:
    if old == new:
        return True
    try:
        before, after = _pixels(old, kind), _pixels(new, kind)
    except pymupdf.FileDataError:
        return False
    return before.shape == after.shape and bool(np.abs(before - after).max() <= _UNSEEN_DIFFERENCE)


def _pixels(picture: bytes, kind: str) -> np.ndarray:
    with pymupdf.open(stream=picture, filetype=kind) as document:
        return np.frombuffer(document[0].get_pixmap(dpi=150).samples, np.uint8).astype(int)
