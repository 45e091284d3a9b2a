"""One HTML file with its plots inside it."""

import base64
import io
import math
import warnings
from collections.abc import Iterable
from importlib.resources import files
from typing import Any

import jinja2
import matplotlib
from matplotlib.figure import Figure

from draftcast.modelling.evaluation.sections import Curves, Scatters, Section, Table

PANELS_ACROSS, MOST_PANELS = 5, 100
_STYLE: Any = {"text.parse_math": False, "font.size": 8, "axes.spines.top": False, "axes.spines.right": False}


def render_report(title: str, sections: Iterable[Section]) -> str:
    source = (files(__package__) / "report.html").read_text(encoding="utf-8")
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    environment.tests["table"] = lambda section: isinstance(section, Table)
    environment.filters["picture"] = _picture
    return environment.from_string(source).render(title=title, sections=sections, most_panels=MOST_PANELS)


def _picture(plot: Curves | Scatters) -> str:
    # A handle in a script that the font lacks makes matplotlib warn; the tables still show it.
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings(action="ignore", category=UserWarning):
        figure, image = _curves(plot) if isinstance(plot, Curves) else _scatters(plot), io.BytesIO()
        figure.savefig(image, format="png", dpi=120, metadata={"Software": None})
    return "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()


def _curves(plot: Curves) -> Figure:
    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, (recall, precision) in plot.series.items():
        axes.plot(recall, precision, label=name)
    axes.axhline(plot.chance, color="grey", linestyle=":", label="chance")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1))
    figure.legend(loc="outside right upper", frameon=False)
    return figure


def _scatters(plot: Scatters) -> Figure:
    panels = list(plot.series.items())[:MOST_PANELS]
    across, down = min(len(panels), PANELS_ACROSS), math.ceil(len(panels) / PANELS_ACROSS)
    side = 3.2 if across < 3 else 1.8
    figure = Figure(figsize=(side * across, side * down + 0.3), layout="constrained")
    for place, (name, (actual, predicted)) in enumerate(panels, 1):
        axes = figure.add_subplot(down, across, place)
        axes.scatter(actual, predicted, s=5, alpha=0.4, linewidths=0)
        axes.axline((actual[0], actual[0]), slope=1, color="grey", linestyle=":", linewidth=0.8)
        axes.set_title(name, fontsize=8)
    figure.supxlabel("Actual log(1 + count)")
    figure.supylabel("Predicted")
    return figure
