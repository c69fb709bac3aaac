"""Pings, deadlines, and tables that chat has buried."""

from games.core.chance import FastChance
from tests.e2e.club import labels, moves, text


def pings_sent(club):
    bodies = [request.json for request in club.env.http_requests if request.method == "POST" and request.json]
    return [
        body["allowed_mentions"]["users"] for body in bodies if body.get("allowed_mentions", {}).get("users")
    ]


async def test_the_start_pings_all_but_the_starter_once_and_the_ping_goes_when_it_is_spent(club):
    await club.start(club.ann, club.bob, club.cy)
    assert club.pinged() == [{"Bob", "Cy"}]
    for _ in range(6):
        await club.press()
    assert club.pinged() == []
    assert len(pings_sent(club)) == 1


async def test_a_turn_of_several_steps_pings_once_even_across_a_restart_and_never_after_it(club, with_tally):
    await club.start(club.ann, club.bob, game="tally", clock="relaxed")
    sleeper = club.waiting
    await club.env.advance_time(901)
    before = len(pings_sent(club))
    await club.press()
    await club.press()
    assert club.pinged() == [{sleeper.name}]
    await club.restart()
    await club.env.advance_time(1)
    await club.open_hand(sleeper)
    await club.press()
    assert pings_sent(club)[before:] == [[sleeper.id]]
    await club.press()
    assert {sleeper.name} not in club.pinged()


async def test_a_relaxed_table_pings_someone_with_a_live_hand_unless_they_are_plainly_playing(club):
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.press()
    assert club.pinged() == []
    await club.env.advance_time(300)
    await club.press()
    assert club.pinged() == [{club.on_turn.name}]


async def test_someone_whose_hand_cannot_be_refreshed_is_pinged_instead(club):
    await club.start(club.ann, club.bob)
    await club.press()
    waiter = club.waiting
    token = [each.token for each in club.env.backend.interactions.values() if each.user_id == waiter.id][-1]
    club.env.inject_error("PATCH", f"/webhooks/*/{token}/*", status=404, code=10015, times=None)
    await club.press()
    assert club.pinged() == [{waiter.name}]
    assert sum(token in request.path and request.method == "PATCH" for request in club.env.http_requests) == 1


async def test_the_table_shows_the_deadline_and_says_when_a_stand_in_played(club):
    # simcord waits in earnest for any timer within this, and a fast clock's reminder is 15 seconds off.
    club.env.settle_timeout = 12
    await club.start(club.ann, club.bob, clock="fast")
    idler = club.on_turn
    assert f"<t:{round(club.env.now().timestamp()) + 60}:R>" in text(club.table)
    await club.env.advance_time(61)
    assert f"**{idler.name}** (missed a turn)" in text(club.table)
    assert "Your time ran out" in text(club.hands[idler])
    await club.press()
    await club.env.advance_time(31)
    assert labels(club.hands[idler]) == ["I'm back"]
    club.hands[idler] = (await idler.click(club.table, label="I'm back")).response
    await club.press()
    assert moves(club.hands[idler])


async def test_a_buried_table_moves_to_the_foot_at_its_next_move_but_at_most_every_two_minutes(club):
    first = await club.start(club.ann, club.bob, clock="relaxed")
    for _ in range(10):
        await club.cy.send(club.channel, "chat")
    await club.press()
    assert club.table.id == first.id
    await club.env.advance_time(120)
    assert club.table.id == first.id
    await club.press()
    moved = club.table
    assert moved.id > first.id
    await club.env.advance_time(120)
    await club.press()
    assert club.table.id == moved.id


async def test_on_a_relaxed_table_someone_who_stops_playing_is_pinged_two_minutes_later(club):
    await club.start(club.ann, club.bob, clock="relaxed")
    await club.press()
    await club.press()
    await club.env.advance_time(119)
    assert club.pinged() == []
    await club.env.advance_time(3)
    assert club.pinged() == [{club.on_turn.name}]


async def test_someone_who_missed_their_last_turn_is_pinged_although_their_hand_is_live(club):
    await club.start(club.ann, club.bob, clock="fast")
    idler = club.on_turn
    await club.env.advance_time(61)
    await club.press()
    assert club.pinged() == [{idler.name}]


async def test_a_ping_that_fails_is_sent_again_under_the_same_nonce(club):
    club.env.inject_error("POST", "/channels/*/messages", status=503)
    await club.start(club.ann, club.bob, hands=False)
    nonces = [
        request.json["nonce"] for request in club.env.http_requests if request.path.endswith("/messages")
    ]
    assert (club.pinged(), nonces) == ([{"Bob"}], ["1:-1"] * 2)


async def test_a_clock_that_runs_down_in_silence_brings_one_ping_at_half_time(club):
    await club.start(club.ann, club.bob)
    await club.press()
    await club.press()
    before = len(pings_sent(club))
    await club.env.advance_time(59)
    assert club.pinged() == []
    await club.env.advance_time(3)
    assert club.pinged() == [{club.on_turn.name}]
    await club.env.advance_time(50)
    assert len(pings_sent(club)) == before + 1


async def test_someone_who_is_reading_their_hand_is_not_pinged(club):
    await club.start(club.ann, club.bob)
    await club.press()
    await club.press()
    # simcord waits out any timer that is due within this many seconds.
    club.env.settle_timeout = 8
    for label, seconds in [("Details", 50), ("Less", 15), ("Details", 20)]:
        await club.env.advance_time(seconds)
        await club.on_turn.click(club.hands[club.on_turn], label=label)
    assert club.pinged() == []


async def test_the_starter_is_pinged_for_a_silent_first_turn_although_the_start_rang_another(
    club, monkeypatch
):
    monkeypatch.setattr(FastChance, "shuffled", lambda self, players: list(players))
    await club.start(club.ann, club.bob)
    await club.env.advance_time(182)
    assert club.pinged() == [{"Bob"}, {"Ann"}]
    await club.press()
    assert {"Ann"} not in club.pinged()
    assert len(club.public()) == 1 + len(club.pinged())
