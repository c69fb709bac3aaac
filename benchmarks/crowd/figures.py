"""Turns what was seen in the measured stretch of a run into its figures."""

import math
from collections import Counter
from dataclasses import dataclass, field

from benchmarks.crowd.party import Tally
from benchmarks.crowd.witness import DEALT, Delivery, Findings, hand_shown
from benchmarks.loopback.world import Call, Message, Route

Report = dict[str, float | None]


@dataclass(slots=True)
class Stretch:
    """`watched_until` is when the bot was stopped, some time after the `end`."""

    start: float = 0
    end: float = 0
    watched_until: float = 0
    moves: int = 0
    cpu_seconds: float = 0
    calls: Counter[Route] = field(default_factory=Counter)
    rate_limited: int = 0
    frames: int = 0
    frames_without_a_picture: int = 0
    peak_megabytes: float = 0
    errors_logged: int = 0

    def holds(self, moment: float) -> bool:
        return self.start <= moment < self.end

    def count_call(self, call: Call) -> None:
        self.calls[call.route] += 1
        self.rate_limited += call.status == 429

    def count_frame(self, message: Message) -> None:
        """Every public table and every hand should have a picture."""
        is_table = message.viewer is None and message.buttons(DEALT)
        if is_table or hand_shown(message):
            self.frames += 1
            self.frames_without_a_picture += not message.uploads


def service(stretch: Stretch, tally: Tally, findings: Findings) -> Report:
    """How some people were served. What never came counts with the time for which it was awaited."""
    presses = [press for press in tally.interactions if stretch.holds(press.sent_at)]
    acks = [(press.acknowledged_at or stretch.watched_until) - press.sent_at for press in presses]
    moves, hands, waiting = (
        [delivery for delivery in deliveries if stretch.holds(delivery.pressed_at)]
        for deliveries in (findings.deliveries, findings.to_hands, findings.to_waiting_hands)
    )
    losing_tables = {step.table_id for step in findings.lost}
    return {
        "moves": len(moves),
        "presses": len(presses),
        "ack_p50_ms": _percentile_ms(acks, 0.5),
        "ack_p99_ms": _percentile_ms(acks, 0.99),
        "late_acks": sum(press.acknowledged_at is None for press in presses),
        "refused_presses": sum(stretch.holds(press.sent_at) for press in tally.refused),
        **_lags("table", moves, stretch),
        **_lags("hand", hands, stretch),
        **_lags("waiting", waiting, stretch),
        "moves_never_shown": sum(move.shown_at is None for move in moves),
        "hands_left_behind": sum(hand.shown_at is None for hand in hands + waiting),
        "lost_moves": len(findings.lost) + len(set(findings.tables_ahead_of_the_database) - losing_tables),
    }


def costs(stretch: Stretch) -> Report:
    return {
        "moves_per_second": ratio(stretch.moves, stretch.end - stretch.start),
        "calls_per_move": ratio(stretch.calls.total(), stretch.moves),
        "channel_edits_per_move": ratio(stretch.calls[Route.EDIT], stretch.moves),
        "rate_limited": stretch.rate_limited,
        "text_only_share": ratio(stretch.frames_without_a_picture, stretch.frames),
        "cpu_ms_per_move": ratio(1000 * stretch.cpu_seconds, stretch.moves),
        "rss_mb": round(stretch.peak_megabytes, 1),
        "errors_logged": stretch.errors_logged,
    }


def ratio(amount: float | None, whole: float | None) -> float | None:
    return round(amount / whole, 3) if whole and amount is not None else None


def _lags(name: str, deliveries: list[Delivery], stretch: Stretch) -> Report:
    lags = [(each.shown_at or stretch.watched_until) - each.pressed_at for each in deliveries]
    return {
        f"{name}_lag_p50_ms": _percentile_ms(lags, 0.5),
        f"{name}_lag_p99_ms": _percentile_ms(lags, 0.99),
        f"{name}_lag_max_ms": _percentile_ms(lags, 1),
    }


def _percentile_ms(seconds: list[float], share: float) -> float | None:
    return round(1000 * sorted(seconds)[math.ceil(share * len(seconds)) - 1], 1) if seconds else None
