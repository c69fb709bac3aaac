import pytest

from bot.cogs import desk
from bot.ui.delivery.tables import publisher
from games.registry import GAMES
from tests.e2e.club import has_picture, is_hand, labels, menu, parts, refusal, text


async def test_a_lobbys_buttons_work_after_a_restart(club):
    lobby = await club.lobby(club.ann)
    await club.restart()
    await club.bob.click(lobby, label="Join")
    assert "Bob" in text(lobby)


async def test_commands_are_registered_only_when_they_have_changed(club):
    await club.restart()
    assert club.calls_since(0).count(("PUT", "applications")) == 1
    await club.env.bot.sessions.remember("commands", "those of an older release")
    await club.restart()
    assert club.calls_since(0).count(("PUT", "applications")) == 2


async def test_the_host_sets_options_clock_and_stake_and_removes_someone(club):
    lobby = await club.lobby(club.ann, club.bob)
    panel = (await club.ann.click(lobby, label="Options")).response
    await club.ann.select(panel, ["partial"], custom_id=menu(panel, "option:1:protection"))
    await club.ann.select(panel, ["fast"], custom_id=menu(panel, "clock"))
    await club.ann.submit_modal(
        await club.ann.click(panel, label="Name a stake"), {"stake": "the washing up"}
    )
    await club.ann.select(panel, [str(club.bob.id)], custom_id=menu(panel, "remove"))
    assert "Protection: Partial · Clock: 30 seconds" in text(lobby)
    assert "Playing for: the washing up" in text(lobby)
    assert "Bob" not in text(lobby)


async def test_a_guest_can_read_the_options_but_not_change_them(club):
    lobby = await club.lobby(club.ann, club.bob)
    panel = (await club.bob.click(lobby, label="Options")).response
    assert "shields the troops next to it" in text(panel)
    assert parts(panel, 3) == []
    assert "Only the host" in refusal(await club.bob.click(lobby, label="Start"))


async def test_an_invitation_pings_its_guest_alone_and_joining_starts_the_game(club):
    await club.lobby(club.ann, opponent=club.bob)
    assert club.pinged() == [{"Bob"}]
    joined = await club.bob.click(club.ping, label="Join")
    assert is_hand(joined)
    assert club.pinged() == [{"Ann"}]


async def test_a_rematch_invites_the_others_and_starts_when_they_press_it_too(club):
    result = await club.start(club.ann, club.bob)
    await club.ann.click((await club.slash(club.ann, "leave")).response, label="Leave")
    lobby = (await club.ann.click(result, label="Rematch")).response
    assert club.pinged() == [{"Bob"}]
    assert "Press Deal me in next" in refusal(await club.cy.click(result, label="Rematch"))
    assert is_hand(await club.bob.click(result, label="Rematch"))
    assert "My hand" in labels(lobby)


async def test_a_flurry_of_guests_costs_a_lobby_without_a_token_one_edit_of_its_channel(club, monkeypatch):
    # simcord sits out a short wait after each press.
    monkeypatch.setattr(publisher, "SECONDS_TO_GATHER_GUESTS", 100)
    lobby = await club.lobby(club.ann, club.bob)
    await club.restart()
    guests = (club.cy, club.dee, club.member("eve", nick="Eve"))
    lists = [(await club.slash(guest, "tables")).response for guest in guests]
    before = len(club.env.http_requests)
    for guest, listing in zip(guests, lists, strict=True):
        await guest.click(listing, label="Join")
    await club.env.advance_time(101)
    assert club.calls_since(before).count(("PATCH", "channels")) == 1
    assert "Eve" in text(lobby)


async def test_names_and_stakes_are_shown_literally_and_ping_nobody(club):
    sly = club.member("sly", nick="**@everyone** [a](b)")
    lobby = await club.lobby(sly, stake=f"<@{club.bob.id}> `x`")
    assert "\\*\\*\\@\u200beveryone\\*\\* \\[a\\]\\(b\\)" in text(lobby)
    assert f"\\<\\@\u200b{club.bob.id}\\> \\`x\\`" in text(lobby)
    assert club.pinged() == []


@pytest.mark.parametrize(
    ("options", "sentence"),
    [
        ({"game": "**chess**"}, 'no game "\\*\\*chess\\*\\*"\\. Choose havoc'),
        ({"options": "cards=200"}, "a number from 39 to 77"),
        ({"options": "trumps=on"}, "Choose cards or protection"),
        ({"stake": "x" * 81}, "at most 80 characters"),
    ],
)
async def test_a_bad_command_is_refused_privately_and_opens_nothing(club, options, sentence):
    assert sentence in refusal(await club.slash(club.ann, "play", **options))
    assert club.public() == []


async def test_nobody_can_invite_themselves_or_a_bot(club):
    robot = club.server.add_member(club.env.create_user("robot", bot=True))
    assert "cannot invite yourself" in refusal(await club.slash(club.ann, "play", opponent=club.ann))
    assert "A bot cannot be invited" in refusal(await club.slash(club.ann, "play", opponent=robot))


async def test_the_rules_can_be_read_in_a_dm(club):
    assert has_picture((await club.ann.user.slash("rules", game="havoc")).response)


async def test_commands_for_a_table_say_so_when_there_is_none(club):
    for command in ("hand", "table", "leave"):
        assert "not at any table" in refusal(await club.slash(club.ann, command))


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
async def test_every_game_has_a_short_page_with_a_picture_and_full_rules_one_press_further(club, box):
    page = (await club.slash(club.ann, "rules", game=box.id.upper().replace("-", "_"))).response
    assert has_picture(page)
    assert "reconstruction" not in text(page)
    await club.ann.click(page, label="Full rules")
    assert "reconstruction" in text(page)
    for title in [*labels(page)[1:], "Full rules"]:
        await club.ann.click(page, label=title)
        assert f"### {title}" in text(page)


@pytest.mark.parametrize("box", GAMES.values(), ids=GAMES)
async def test_every_games_options_and_presets_can_be_set_from_its_lobby(club, box):
    lobby = await club.lobby(club.ann, game=box.name.lower())
    for preset in box.presets:
        await club.ann.click(lobby, label=preset.label)
        assert (await club.stored()).options == box.options().changed(preset.values)
        assert [button["label"] for button in parts(lobby, 2) if button.get("emoji")] == [preset.label]
    if box.presets:
        await club.ann.click(lobby, label="Standard")
        assert (await club.stored()).options == box.options()
    await club.ann.click(lobby, label="Add computer")
    panel = (await club.ann.click(lobby, label="Options")).response
    for choice, (name, option) in zip(parts(panel, 3), box.options.described().items(), strict=False):
        await club.ann.select(panel, [choice["options"][-1]["value"]], custom_id=choice["custom_id"])
        assert getattr((await club.stored()).options, name) == option.offers[-1].value


async def test_several_computers_keep_their_names_and_share_one_menu(club):
    lobby = await club.lobby(club.ann)
    await club.ann.click(lobby, label="Add computer")
    assert "🤖 Ada, normal" in text(lobby)
    await club.bob.click(lobby, label="Join")
    await club.ann.click(lobby, label="Add computer")
    await club.ann.select(lobby, ["3:easy"], custom_id=menu(lobby, "level"))
    assert "🤖 Ada, normal\n🙂 Bob\n🤖 Otto, easy" in text(lobby)
    await club.ann.select(lobby, ["1:none"], custom_id=menu(lobby, "level"))
    await club.ann.select(lobby, ["hard"], custom_id=menu(lobby, "level"))
    assert "🙂 Bob\n🤖 Otto, hard" in text(lobby)


async def test_help_lists_the_games_and_opens_a_lobby(club):
    page = (await club.slash(club.ann, "help")).response
    assert all(box.name in text(page) for box in GAMES.values())
    lobby = (await club.ann.click(page, custom_id="ch:open:0:havoc")).response
    assert not lobby.ephemeral
    assert "Join" in labels(lobby)
    assert [c["value"] for c in await club.ann.autocomplete(club.channel, "play", "game", "PARADE")] == [
        "havoc"
    ]


async def test_past_the_limit_of_presses_comes_a_private_refusal_for_that_person_alone(club):
    club.settings.presses_per_second = 0.1
    await club.restart()
    await club.slash(club.ann, "help")
    assert "more presses than I take" in refusal(await club.slash(club.ann, "play"))
    assert "Join" in labels(await club.lobby(club.bob))


async def test_an_overloaded_bot_says_so_and_does_nothing(club, monkeypatch):
    monkeypatch.setattr(desk, "MOST_IN_FLIGHT", 0)
    assert "very busy" in refusal(await club.slash(club.ann, "play"))
    assert club.public() == []


async def test_with_too_many_refusals_under_way_a_request_is_dropped(club, monkeypatch):
    monkeypatch.setattr(desk, "MOST_BEING_ANSWERED", 1)
    assert [(await club.slash(club.ann, "help")).acknowledged for _ in range(2)] == [True, True]
    monkeypatch.setattr(desk, "MOST_BEING_ANSWERED", 0)
    assert not (await club.slash(club.ann, "play")).acknowledged
