"""A playtest as one page that needs no other file. It takes the extra `charts`."""

import io
from collections.abc import Callable, Sequence
from html import escape

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Chart
from matplotlib.ticker import PercentFormatter

from bot.designers.playtest.findings import Figure, Findings
from bot.designers.playtest.measures import SETTLED_CHANCE, STAGES, Measure
from bot.designers.playtest.report import Report

STYLE = """p { margin: .4rem 0; }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 44rem; margin: auto; padding: 1rem; }
h1 { font-size: 1.4rem; } h2 { font-size: 1.1rem; margin: 2rem 0 0; } svg { width: 100%; height: auto; }
.table { overflow-x: auto; } table { border-collapse: collapse; width: 100%; }
td, th { padding: .3rem .5rem; border-bottom: 1px solid #ddd; text-align: right; white-space: nowrap; }
td:first-child { text-align: left; white-space: normal; } .method { color: #555; font-size: .9rem; }"""
DRAWING = {
    "font.size": 13,
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
}


def page(report: Report) -> str:
    heads, *rows = report.rows
    charts = {
        "Does any seat win more than its share?": _seats,
        "How often does one stronger player win?": _skill,
        "How early can a spectator tell the winner?": _settling,
    }
    return "\n".join(
        [
            '<!doctype html><html lang="en"><meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{escape(report.heading)}</title><style>{STYLE}</style><h1>{escape(report.heading)}</h1>",
            *(f"<p>{escape(verdict)}</p>" for verdict in report.verdicts),
            f'<div class="table"><table>{_row("th", heads)}',
            *(_row("td", cells) for cells in rows),
            f'</table></div><p class="method">{escape(report.method)}</p>',
            *(f"<h2>{title}</h2>{_svg(draw, report.variants)}" for title, draw in charts.items()),
            "</html>",
        ]
    )


def _row(tag: str, cells: Sequence[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _svg(draw: Callable[[Axes, Sequence[Findings]], None], variants: Sequence[Findings]) -> str:
    with rc_context(DRAWING | {"svg.hashsalt": draw.__name__}):
        chart, drawn = Chart(figsize=(6.4, 3.6), layout="constrained"), io.StringIO()
        axes = chart.subplots()
        draw(axes, variants)
        axes.set_ylim(bottom=0)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        chart.legend(loc="outside lower center", ncols=3, frameon=False)
        chart.savefig(drawn, format="svg", metadata=dict.fromkeys(("Creator", "Date", "Format", "Type")))
    return "<svg" + drawn.getvalue().partition("<svg")[2]


def _seats(axes: Axes, variants: Sequence[Findings]) -> None:
    seats = range(variants[0].setup.players)
    figures = {each: [each.figure(Measure.SEAT, seat) for seat in seats] for each in variants}
    _bars(axes, [f"Seat {seat + 1}" if len(seats) <= 6 else str(seat + 1) for seat in seats], figures)
    axes.axhline(1 / len(seats), color="black", linestyle="dashed", linewidth=1, label="a fair share")


def _skill(axes: Axes, variants: Sequence[Findings]) -> None:
    figures = {each: [*map(each.figure, (Measure.OVER_RANDOM, Measure.OVER_NORMAL))] for each in variants}
    _bars(axes, ["normal against random", "hard against normal"], figures)
    axes.axhline(1 / variants[0].setup.players, color="black", linestyle="dashed", linewidth=1, label="luck")


def _settling(axes: Axes, variants: Sequence[Findings]) -> None:
    for each in variants:
        chances = each.winners_chances
        axes.plot([stage / STAGES for stage in range(len(chances))], chances, marker="o", label=each.label)
    axes.axhline(SETTLED_CHANCE, color="black", linestyle="dashed", linewidth=1, label="settled")
    axes.set(xlabel="Share of the game played", ylabel="The winner's chance")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))


def _bars(axes: Axes, names: Sequence[str], figures: dict[Findings, list[Figure | None]]) -> None:
    width = 0.8 / len(figures)
    for number, (variant, found) in enumerate(figures.items()):
        axes.bar(
            [place - 0.4 + (number + 0.5) * width for place in range(len(names))],
            [each.mean if each else 0 for each in found],
            width,
            yerr=[each.margin if each else 0 for each in found],
            label=variant.label,
        )
    axes.set_xticks(range(len(names)), names)
