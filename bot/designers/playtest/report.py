"""A playtest's findings, as text and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import Any

from bot.designers.playtest.findings import FEWEST_SAMPLES, Figure, Findings, Question, differences
from bot.designers.playtest.measures import Measure
from games.core.box import AnyBox
from games.core.words import listed

TITLES = {
    Measure.DRAWS: "Draws",
    Measure.MOVES: "Moves a game",
    Measure.DECISIONS: "Decisions a player",
    Measure.OVER_RANDOM: "Skill: normal's wins against random",
    Measure.OVER_NORMAL: "Skill: hard's wins against normal",
    Measure.ONE_MOVE: "Moves with no alternative",
    Measure.NO_MATTER: "Decisions that hardly matter",
    Measure.SETTLED: "Share played when the winner is settled",
}
COUNTS = (Measure.MOVES, Measure.DECISIONS)
METHOD = (
    "The normal computer plays every seat, except in the rows about skill, where one stronger player would "
    "win {fair:.0%} by luck alone. A decision hardly matters if its best and worst moves are within 5 points "
    "of winning chance. The winner is settled once a spectator would give them 90% from then on. "
    "Margins are for 95%."
)


@dataclass(frozen=True)
class Report:
    box: AnyBox
    games: int
    variants: Sequence[Findings]

    @property
    def heading(self) -> str:
        setup, each = self.variants[0].setup, " of each variant" if len(self.variants) > 1 else ""
        return f"{self.box.name}: {setup.players} players, {self.games:,} games{each}, seed {setup.seed}"

    @property
    def method(self) -> str:
        return METHOD.format(fair=1 / self.variants[0].setup.players)

    @property
    def rows(self) -> list[list[str]]:
        return [
            ["", *(each.label for each in self.variants)],
            *(
                [_title(question), *(_shown(question, each.figure(*question)) for each in self.variants)]
                for question in self.variants[0].questions
            ),
        ]

    @property
    def verdicts(self) -> list[str]:
        return [*map(self._fairness, self.variants), *self._comparisons()]

    def as_text(self) -> str:
        rows = self.rows
        first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
        table = ("   ".join([title.ljust(first), *map(str.rjust, cells, widths)]) for title, *cells in rows)
        return "\n\n".join((self.heading, "\n".join(table), "\n".join(self.verdicts), fill(self.method, 100)))

    def as_json(self) -> dict[str, Any]:
        setup, number = self.variants[0].setup, self.variants.index
        return {
            "game": self.box.id,
            "players": setup.players,
            "games": self.games,
            "seed": setup.seed,
            "variants": [self._variant_as_json(each) for each in self.variants],
            "differences": [
                {"figure": measure, "higher": number(higher), "lower": number(lower)}
                | ({"seat": seat} if measure is Measure.SEAT else {})
                for (measure, seat), pairs in differences(self.variants).items()
                for higher, lower in pairs
            ],
        }

    def _variant_as_json(self, variant: Findings) -> dict[str, Any]:
        figures = {measure: variant.figure(measure) for measure in TITLES}
        return {
            "options": variant.setup.options.model_dump(mode="json"),
            "seat_shares": [each.mean for each in variant.seats] or [0.0] * variant.setup.players,
            "unfair_seats": variant.unfair_seats(len(self.variants)),
            **{measure: each and each.mean for measure, each in figures.items()},
            Measure.WINNERS_CHANCE: variant.winners_chances,
            "margins": {"seat_shares": [each.margin for each in variant.seats]}
            | {measure: each and each.margin for measure, each in figures.items()},
        }

    def _fairness(self, variant: Findings) -> str:
        seats, fair = variant.seats, 1 / variant.setup.players
        label = f"{variant.label}: " if len(self.variants) > 1 else ""
        if not seats or seats[0].samples < FEWEST_SAMPLES:
            return f"{label}Too few games had a winner to judge the seats. It takes {FEWEST_SAMPLES}."
        if not (unfair := variant.unfair_seats(len(self.variants))):
            return f"{label}No seat's share of wins is further from {fair:.0%} than chance explains."
        shares = listed(f"seat {seat + 1} wins {seats[seat].mean:.0%}" for seat in unfair)
        verdict = f"{label}The seats are uneven, beyond chance: {shares}, where {fair:.0%} is fair."
        if any(each.mean == 1 for each in seats):
            return f"{verdict} Unless the game or `normal` uses chance, every game was the same."
        return verdict

    def _comparisons(self) -> Iterator[str]:
        if len(self.variants) == 1:
            return
        found = differences(self.variants)
        if found:
            yield "These differences are beyond chance, and no others are:"
        else:
            yield "No difference between the variants is beyond chance. More games may show a small one."
        for question, pairs in found.items():
            than = "; ".join(f"higher with {higher.label} than {lower.label}" for higher, lower in pairs)
            yield f"• {_title(question)}: {than}."


def _title(question: Question) -> str:
    return TITLES.get(question.measure) or f"Seat {question.which + 1}'s share of wins"


def _shown(question: Question, figure: Figure | None) -> str:
    if figure is None:
        return "-"
    if question.measure in COUNTS:
        return f"{figure.mean:.1f} ±{figure.margin:.1f}"
    return f"{figure.mean:.0%} ±{100 * figure.margin:.0f}"
