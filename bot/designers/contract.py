"""The rules that every game must keep, and what is raised when one is broken."""

from enum import StrEnum


class Rule(StrEnum):
    RUNS = "A game's code raises no error."
    ENDS = "Every game ends, with a place and a score for each seat."
    TURNS = "Only seats that are to move have moves, and each turn has a higher number than the last."
    REPLAYS = "The same seed and moves give the same game."
    UNCHANGED = "A state is never changed in place."
    SECRETS = "A view keeps secrets."
    IMAGINES = "An imagined state fits the view."
    BUTTONS = "Each legal move has a code of its own, and buttons that lead to it."
    FITS = "Every screen fits Discord."
    COMPUTERS = "Computers make legal moves, and views and moves can be sent to a search worker."
    RULEBOOK = "The package holds `rules.md`, which ends with `## Credit`."


class Breach(Exception):
    """Its notes say how to reach the position."""

    def __init__(self, rule: Rule, detail: str) -> None:
        super().__init__(f"{rule} {detail}")
        self.rule, self.detail = rule, detail


def expect(holds: object, rule: Rule, otherwise: str) -> None:
    if not holds:
        raise Breach(rule, otherwise)
