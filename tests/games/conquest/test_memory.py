"""Without `memory`, the order of the decks reaches nobody but `hard`."""

import json
from dataclasses import replace

import pytest

from bot import replay_file
from bot.designers.fitting import table_at
from bot.sessions.playing.computers import Computers
from bot.sessions.playing.search_pool import SearchPool
from games.computer.levels import Level, choose
from games.conquest import BOX
from games.conquest.rules.game import Move, stakes
from games.core.chance import FastChance
from games.core.playthrough import Playthrough
from tests.games.conquest.positions import RED, RULES, position
from tests.games.playing import random_play


def game(seed, memory):
    return random_play(Playthrough.deal(BOX, BOX.options(memory=memory), 2, bytes([seed]) * 32))


def reshuffled(play, viewer, chance):
    """Every card but those that the viewer has drawn in this round moves, as if none had been seen."""
    state, armies = play.state, []
    for owner, army in enumerate(state.armies):
        drawn = stakes(state, owner) + 1 if owner == viewer and not state.ending else 0
        cards = (*army.cards[:drawn], *chance.shuffled(army.cards[drawn:]))
        armies.append(army._replace(cards=cards, fresh=len(cards), shown=frozenset()))
    return replace(play, state=state._replace(armies=tuple(armies)))


def all_that_reaches(play, viewer):
    """The scene, and on turn the hint and the moves of `easy` and `normal`."""
    if viewer not in play.to_move:
        return play.scene(viewer)
    view, moves = play.view(viewer), RULES.moves(play.state, viewer)
    asked = ((Level.HARD, BOX.strategy.hint_view(view)), (Level.NORMAL, view), (Level.EASY, view))
    return play.scene(viewer), [
        choose(BOX, level, viewer, seen, moves, FastChance(1)) for level, seen in asked
    ]


def order_matters(play, viewer, chance):
    return all_that_reaches(reshuffled(play, viewer, chance), viewer) != all_that_reaches(play, viewer)


@pytest.mark.parametrize("seed", range(8))
def test_without_memory_reshuffling_both_decks_changes_nothing(seed):
    chance = FastChance(seed)
    for play in game(seed, memory=False):
        for viewer in (None, 0, 1):
            assert not order_matters(play, viewer, chance)


def test_with_memory_reshuffling_shows():
    assert any(order_matters(play, RED, FastChance(0)) for play in game(0, memory=True))


@pytest.mark.parametrize("seed", range(8))
def test_memory_changes_no_move_and_no_result(seed):
    for off, on in zip(game(seed, memory=False), game(seed, memory=True), strict=True):
        assert on.state._replace(memory=False) == off.state
        assert (on.legal(0), on.legal(1), on.outcome) == (off.legal(0), off.legal(1), off.outcome)


def trap(memory):
    """The 9 beats three of Black's four cards, but the 10 is in hand, and Red's King is next."""
    return Playthrough(BOX, 2, bytes(32), position("9 K 2 3 A", "10 2 3 4", known=True, memory=memory))


@pytest.mark.parametrize(
    ("level", "memory", "move"),
    [(Level.NORMAL, False, Move.ATTACK), (Level.NORMAL, True, Move.HOLD), (Level.HARD, False, Move.HOLD)],
)
def test_only_hard_counts_cards_unless_the_table_does(level, memory, move):
    assert choose(BOX, level, RED, trap(memory).view(RED), tuple(Move), FastChance(1)) is move


async def test_a_hint_counts_cards_only_if_the_table_does(monkeypatch):
    async def search_here(self, search, priority, user_id):
        return search()

    monkeypatch.setattr(SearchPool, "run", search_here)
    computers = Computers(1, seconds=0)
    assert await computers.move(trap(memory=False), RED, Level.HARD) == "hold"
    assert await computers.hint(trap(memory=False), RED) == "attack"
    assert await computers.hint(trap(memory=True), RED) == "hold"


def test_options_stored_without_memory_load_with_it_off():
    assert BOX.options.model_validate_json('{"queen":5,"king":10}').memory is False


def test_a_replay_file_without_memory_verifies(tmp_path):
    end = game(0, memory=False)[-1]
    content = json.loads(replay_file.write(table_at(end, BOX.options())))
    del content["options"]["memory"], content["checksum"]
    path = tmp_path / "replay.json"
    path.write_text(json.dumps(content | {"checksum": replay_file.checksum(content)}))
    assert replay_file.positions(replay_file.read(path))[-1] == end
