"""Whoever's turn comes is shown every card played since their last, and every change of honour."""

import re

import pytest

from games.core.playthrough import Playthrough
from games.havoc import BOX
from games.havoc.present.regiments import face, short_names
from games.havoc.rules.scoring import honours
from tests.games.havoc.positions import troop
from tests.games.playing import random_play

CHANGE = re.compile(r"<seat (\d)>[^<]*?(?:\(|: )([−+]?\d+)(?: honour|\)| 👑)")


def changes_told(sentences, players):
    told = [0] * players
    for seat, change in CHANGE.findall(" ".join(sentences)):
        told[int(seat)] += int(change.replace("−", "-"))
    return told


def changes(earlier, later):
    return [
        now - then
        for then, now in zip(*(honours(each.state.losses) for each in (earlier, later)), strict=True)
    ]


@pytest.mark.parametrize("protection", ["full", "partial", "none"])
@pytest.mark.parametrize("players", BOX.players)
def test_the_last_round_is_accounted_for_in_words_and_in_the_picture(players, protection):
    options = BOX.options(protection=protection)
    positions = random_play(Playthrough.deal(BOX, options, players, bytes([players]) * 32))
    marches = positions[0].state.turns
    for made in range(marches + 1):
        now, then = positions[made], positions[max(0, made - players)]
        scene, played = now.scene(made % players), now.moves[len(then.moves) :]
        assert changes_told(scene.events, players) == changes(then, now)
        if players == 2:
            assert changes_told(scene.latest, players) == changes(then, now)
            assert all(
                f"played {short_names((troop(code),))}" in " ".join(scene.latest) for _, code in played
            )
            continue
        accounts = scene.picture[-1].accounts
        assert [int(each.change.replace("−", "-") or 0) for each in accounts] == changes(then, now)
        assert all(accounts[seat].played == face(troop(code)) for seat, code in played)
        assert all(each.ringed or each.struck for each in accounts if each.change)
    end = positions[-1]
    assert changes_told(end.scene(0).latest, players) == changes(positions[marches], end)
    for seat, code in end.moves[marches:]:
        pair = short_names(tuple(map(troop, code.split("-"))))
        assert re.search(f"<seat {seat}> (gave up )?{pair} ", " ".join(end.scene(0).latest))
