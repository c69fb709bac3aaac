"""Who can force both Jokers. The higher sum takes a Joker with no dice, so the best cards decide it."""

from functools import lru_cache

from games.jh_duel.rules.raiders import Pair, Raiders, pairs_in, strongest, without


@lru_cache(maxsize=16384)
def second_joker(holder: Raiders, other: Raiders) -> float:
    """The chance that the holder of one Joker gets the other, if both save their best pair for it."""
    ours, theirs = (pairs_in(strongest(cards, 1))[0] for cards in (holder, other))
    # Between equal pairs it falls to whoever leads that round.
    return 1.0 if ours.beats(theirs) else 0.0 if theirs.beats(ours) else 0.5


@lru_cache(maxsize=16384)
def both_jokers(leader: Raiders, answerer: Raiders) -> float:
    """From 1 if the leader gets both to −1 if the answerer does, when the first of them turns up.

    Each side is given as its best two pairs. None stands for a pair of lesser cards, which saves them all.
    """
    if len(leader) == 2:
        # Both turn up in the last round, where the dice decide.
        return 0.0

    def after(lead: Pair | None, answer: Pair | None) -> float:
        leader_keeps = without(leader, lead) if lead else leader
        answerer_keeps = without(answerer, answer) if answer else answerer
        if lead is None or (answer and answer.beats(lead)):
            return -second_joker(answerer_keeps, leader_keeps)
        return second_joker(leader_keeps, answerer_keeps)

    return max(
        min(after(lead, answer) for answer in (None, *pairs_in(answerer)))
        for lead in (None, *pairs_in(leader))
    )
