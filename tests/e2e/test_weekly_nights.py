"""A weekly night gathers its crowd again."""

from collections import Counter

import discord
import pytest

from bot.runtime.clock import DAY
from bot.ui.delivery.requests import painter
from tests.e2e.club import labels, moves, refusal, text


def open_night(club):
    return next(message for message in reversed(club.public()) if "Every week" in labels(message))


def podium(club):
    return next(each for each in reversed(club.public()) if not each.content and "🏆" in text(each))


def roles_pinged(club):
    return [
        request.json["allowed_mentions"]["roles"]
        for request in club.env.http_requests
        if isinstance(request.json, dict) and request.json.get("allowed_mentions", {}).get("roles")
    ]


async def weekly(club, *regulars, **options):
    await club.slash(
        club.ann, "event create", game="conquest", rounds=1, starts="20:00", repeat=True, **options
    )
    for person in regulars:
        await person.click(open_night(club), label="Every week")


async def coming(club):
    with club.env.time_context():
        (event,) = await club.env.bot.sessions.events.live(club.server.id)
    return event


async def wait_until(club, seconds_before_the_start):
    starts_at = (await coming(club)).progress.starts_at
    await club.env.advance_time(starts_at - seconds_before_the_start - club.env.now().timestamp())


async def attend(club, *people):
    """They check in from the ping, and play from the answer to that press."""
    await wait_until(club, 5 * 60)
    ping = club.public()[-1]
    hands = {person: (await person.click(ping, label="I'm here")).response for person in people}
    await wait_until(club, -1)
    while movers := [person for person, hand in hands.items() if moves(hand)]:
        await movers[0].click(hands[movers[0]], custom_id=moves(hands[movers[0]])[0])
    return hands


@pytest.fixture(autouse=True)
def no_pictures(monkeypatch):
    monkeypatch.setattr(painter.Painter, "may_upload", lambda self, server_id: False)


@pytest.mark.long
async def test_four_weeks_need_one_action_and_a_skip_and_add_up_across_nights(club):
    regulars, points = (club.bob, club.cy, club.dee), Counter()
    await weekly(club, *regulars)
    for week, table_id in ((1, 1), (2, 2), (3, None), (4, 3)):
        if table_id is None:
            question = (await club.slash(club.ann, "event cancel")).response
            await club.ann.click(question, label="Skip this week")
            assert club.pinged()[-1] == {"Bob", "Cy", "Dee"}
            continue
        if week == 2:
            await club.restart()
        await attend(club, *regulars)
        # Of three, two play: 12 for a win or the bye, 6 each for a draw.
        table = await club.stored(table_id)
        drawn = len({result.place for result in table.results}) == 1
        tonight = {person.name: 12 for person in regulars}
        for player, result in zip(table.players, table.results, strict=True):
            tonight[player.name] = 6 if drawn else 12 * (result.place == 1)
        points.update(tonight)
        (crowning,) = (line for line in text(podium(club)).splitlines() if "🏆" in line)
        assert club.pinged()[-1] == {name for name in tonight if name in crowning}
        assert "**3 in:**" in text(open_night(club))
    across = text(podium(club)).partition("Across 3 nights")[2]
    assert sum(points.values()) == 3 * 24
    for name, total in points.items():
        place = 1 + sum(other > total for other in points.values())
        assert f"` {place}` {name} · {total} points" in across


@pytest.mark.long
async def test_a_regular_lapses_after_three_missed_weeks(club):
    await weekly(club, club.bob, club.cy, club.dee)
    for week in (1, 2, 3):
        assert "Dee" in text(open_night(club)), week
        await attend(club, club.bob, club.cy)
    assert "Dee" not in text(open_night(club))


async def test_a_regular_can_stop_and_ending_the_series_opens_no_more(club):
    await weekly(club, club.bob, club.cy)
    await club.cy.click((await club.slash(club.cy, "hand")).response, label="Not every week")
    await club.ann.click((await club.slash(club.ann, "event cancel")).response, label="Skip this week")
    assert "**1 in:** Bob" in text(open_night(club))
    await club.ann.click((await club.slash(club.ann, "event cancel")).response, label="End the series")
    assert "no events" in refusal(await club.slash(club.bob, "event list"))


async def test_a_forgotten_regular_is_not_signed_up_again(club):
    await weekly(club, club.bob, club.cy)
    question = (await club.slash(club.cy, "forget-me")).response
    await club.cy.click(question, label=labels(question)[0])
    await club.ann.click((await club.slash(club.ann, "event cancel")).response, label="Skip this week")
    assert [entrant.name for entrant in (await coming(club)).entrants] == ["Bob"]


async def test_a_role_is_pinged_at_the_opening_and_before_the_start_and_the_night_comes_back_on_its_day(club):
    role = club.server.create_role("Players", mentionable=True)
    await weekly(club, club.bob, role=role)
    first = open_night(club)
    assert roles_pinged(club) == [[role.id]]
    await club.restart()
    await wait_until(club, 3 * 3600)
    assert club.public()[-1].id == open_night(club).id != first.id
    assert first.id not in [message.id for message in club.public()]
    await wait_until(club, 60)
    assert roles_pinged(club) == [[role.id]] * 2


async def test_only_someone_who_could_ping_a_role_can_have_it_pinged(club):
    role = club.server.create_role("Staff")
    quiet = {club.server.default_role: discord.PermissionOverwrite(mention_everyone=False)}
    club.channel = club.server.create_text_channel("quiet", overwrites=quiet)
    assert "ping" in refusal(await club.slash(club.bob, "event create", role=role))
    await club.env.advance_time(DAY)
    assert club.public() == roles_pinged(club) == []
