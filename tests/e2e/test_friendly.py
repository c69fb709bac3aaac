from dataclasses import replace

from bot.table import Unrated
from tests.e2e.club import labels, refusal, text


async def make_friendly(club, lobby):
    panel = (await club.ann.click(lobby, label="Options")).response
    await club.ann.click(panel, label="Turn on")
    return panel


async def friendly_table(club):
    lobby = await club.lobby(club.ann)
    await make_friendly(club, lobby)
    await club.restart()
    await club.bob.click(lobby, label="Join")
    club.hands = {club.ann: (await club.ann.click(lobby, label="Start")).response}
    await club.open_hand(club.bob)
    return lobby


async def test_everyone_at_a_friendly_table_has_hints_with_no_warning(club):
    table = await friendly_table(club)
    assert "friendly" in text(table)
    for _ in range(2):
        person = club.on_turn
        await person.click(club.hands[person], label="Hint")
        assert "💡 Try" in text(club.hands[person])
        await club.press()
        assert club.on_turn is not person


async def test_a_friendly_game_is_unrated_and_so_is_its_rematch(club):
    result = await friendly_table(club)
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    assert {end.unrated for end in (await club.stored()).results} == {Unrated.FRIENDLY}
    assert "Friendly: unrated" in text((await club.ann.click(result, label="Rematch")).response)


async def test_a_guest_who_joined_a_rated_lobby_is_asked_again(club):
    lobby = await club.lobby(club.ann, club.bob)
    await make_friendly(club, lobby)
    await club.ann.click(lobby, label="Start")
    assert "Bob, not ready yet" in text(lobby)
    assert "Friendly: unrated, with hints" in text(club.ping)


async def test_only_the_host_turns_it_on_and_off(club):
    lobby = await club.lobby(club.ann, club.bob)
    panel = await make_friendly(club, lobby)
    assert "Only the host" in refusal(await club.forge(club.bob, lobby, "ch:friendly:1:0"))
    await club.ann.click(panel, label="Turn off")
    assert "Friendly" not in text(lobby)


async def test_a_rated_table_gives_no_hints_and_cannot_turn_friendly(club):
    table = await club.start(club.ann, club.bob)
    assert "Hint" not in labels(club.hands[club.on_turn])
    assert "only for friendly" in refusal(await club.forge(club.on_turn, table, "ch:hint:1:0"))
    await club.forge(club.ann, table, "ch:friendly:1:1")
    assert (await club.stored()).rated


async def test_a_table_that_is_unrated_for_another_reason_is_not_friendly(club):
    await friendly_table(club)
    table = await club.stored()
    assert table.friendly
    assert not replace(table, first_decision=1000).friendly
    assert not replace(table, origin="elsewhere").friendly
