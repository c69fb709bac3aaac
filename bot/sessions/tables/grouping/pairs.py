"""Tables for a game of two."""

from collections.abc import Mapping, Sequence
from itertools import combinations

from bot.events import Round
from bot.sessions.tables.grouping.history import PastRounds

# Lowest is best, and each figure outweighs all that follow it.
Cost = tuple[int, ...]
BYE = None


def round_robin(entrants: Sequence[int], earlier: Sequence[Round], history: PastRounds) -> Round | None:
    """Turns the first round's circle by one step a round, if that repeats no meeting and no bye.

    Pairing each round for itself can reach a dead end: six people may be left as two trios.
    """
    if not earlier:
        return None
    first: list[Sequence[int | None]] = [*earlier[0].tables]
    if earlier[0].bye is not None:
        first.append((earlier[0].bye, BYE))
    hub, *rim = [pair[0] for pair in first] + [pair[1] for pair in reversed(first)]
    if {hub, *rim} - {BYE} != set(entrants):
        return None
    steps = len(earlier) % len(rim)
    circle = [hub, *rim[steps:], *rim[:steps]]
    turned = _as_round([(circle[place], circle[-1 - place]) for place in range(len(first))])
    if any(history.rivals[one][other] for one, other in turned.tables):
        return None
    if turned.bye is not None and turned.bye not in _due_a_bye(entrants, history):
        return None
    return turned


def swiss(ranked: Sequence[int], points: Mapping[int, float], history: PastRounds) -> Round:
    """Pairs from the top down, and leaves the last few to an exact matching, which is slow for many.

    Nothing is lost by that. Among 2k + 2 people who have each met at most k, everyone can be paired with
    a stranger (Dirac's theorem).
    """
    place = {entrant: number for number, entrant in enumerate(ranked)}
    due = _due_a_bye(ranked, history)

    def cost(one: int, other: int | None) -> Cost:
        if other is None:
            return (0, len(ranked) - place[one], 0, 0, 0)
        gap = round(100 * (points.get(one, 0) - points.get(other, 0)))
        want_same_seat = history.lateness[one] * history.lateness[other] > 0
        return (history.rivals[one][other], 0, gap**2, int(want_same_seat), (place[one] - place[other]) ** 2)

    enough = 2 * max(len(history.rivals[entrant]) for entrant in ranked) + 2
    waiting = list(ranked)
    pairs: list[tuple[int, int | None]] = []
    if len(waiting) % 2 and len(waiting) > enough:
        pairs.append((due[-1], BYE))
        waiting.remove(due[-1])
    while len(waiting) >= enough + 2:
        leader = waiting.pop(0)
        rival = min(waiting, key=lambda other: cost(leader, other))
        waiting.remove(rival)
        pairs.append((leader, rival))
    choices: list[tuple[int, int | None]] = [*combinations(waiting, 2)]
    if len(waiting) % 2:
        choices += [(entrant, BYE) for entrant in due]
    pairs += _cheapest_matching({pair: cost(*pair) for pair in choices})
    return _as_round(pairs)


def _due_a_bye(entrants: Sequence[int], history: PastRounds) -> list[int]:
    """Not a latecomer, who would score without ever having played."""
    known = [entrant for entrant in entrants if history.rivals[entrant]] or entrants
    fewest = min(history.byes[entrant] for entrant in known)
    return [entrant for entrant in known if history.byes[entrant] == fewest]


def _cheapest_matching(costs: Mapping[tuple[int, int | None], Cost]) -> list[tuple[int, int | None]]:
    # Imported here, since it takes memory that a bot without two-player events need not spend.
    import networkx

    base = len(costs) * max(map(max, costs.values())) + 1
    graph = networkx.Graph()
    for (one, other), cost in costs.items():
        weight = sum(figure * base**power for power, figure in enumerate(reversed(cost)))
        # None cannot be a node.
        graph.add_edge(one, "bye" if other is BYE else other, weight=-weight, pair=(one, other))
    matched = {graph.edges[edge]["pair"] for edge in networkx.max_weight_matching(graph, maxcardinality=True)}
    return [pair for pair in costs if pair in matched]


def _as_round(pairs: Sequence[tuple[int | None, int | None]]) -> Round:
    seated = [tuple(entrant for entrant in pair if entrant is not None) for pair in pairs]
    bye = next((table[0] for table in seated if len(table) == 1), None)
    return Round(tuple(table for table in seated if len(table) == 2), bye)
