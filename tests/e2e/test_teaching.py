"""Details, hints, How to play and /settings."""

from bot.table import seed_hash
from tests.e2e.club import has_picture, labels, menu, moves, parts, refusal, text


async def alone(club, **options):
    return (await club.slash(club.ann, "play", computer="easy", **options)).followups[0]


def advised(hand):
    (button,) = (button for button in parts(hand, 2) if button["style"] == 1)
    return button


async def test_details_adds_the_words_in_place_until_the_move_is_made(club):
    hand = await alone(club)
    assert "You hold" not in text(hand)
    await club.ann.click(hand, label="Details")
    assert has_picture(hand)
    assert "You hold" in text(hand)
    assert all(f"**{label}**" in text(hand) for label in labels(hand)[:5])
    await club.ann.click(hand, label="Less")
    assert "You hold" not in text(hand)
    await club.ann.click(hand, label="Details")
    await club.ann.click(hand, custom_id=moves(hand)[0])
    assert "Details" in labels(hand)


async def test_details_on_the_table_answers_anyone_privately_with_the_deals_hash(club):
    await club.start(club.ann, club.bob)
    deal, before = seed_hash((await club.stored()).play.seed), text(club.table)
    answer = await club.cy.click(club.table, label="Details")
    assert deal in refusal(answer)
    assert deal not in before
    assert text(club.table) == before
    await club.press()
    await club.cy.click(answer.response, label="Refresh")
    assert "after 1 move." in text(answer.response)


async def test_settings_give_every_hand_in_full_across_a_restart_until_forget_me(club):
    settings = (await club.slash(club.ann, "settings")).response
    await club.ann.select(settings, ["on"], custom_id=menu(settings, "setting"))
    await club.restart()
    hand = await alone(club)
    assert "You hold" in text(hand)
    assert "Details" not in labels(hand)
    await club.ann.click((await club.slash(club.ann, "forget-me")).response, label="Forget me")
    assert "You hold" not in text(await alone(club))
    await club.restart()
    assert "You hold" not in text(await alone(club))


async def test_how_to_play_opens_in_place_goal_first_and_leads_back(club):
    hand = await alone(club)
    before = moves(hand)
    await club.ann.click(hand, label="How to play")
    assert text(hand).splitlines()[1] == "**Lose as little honour as you can.**"
    await club.ann.click(hand, label="Full rules")
    await club.ann.click(hand, label="Back to my hand")
    assert moves(hand) == before


async def test_a_turn_is_announced_on_the_rules_page_and_does_not_replace_it(club):
    await club.start(club.ann, club.bob, options="protection=none")
    reader = club.waiting
    page = club.hands[reader]
    await reader.click(page, label="How to play")
    await club.press()
    assert "Your turn" in text(page)
    assert "Lose as little honour" in text(page)
    assert "shield" not in text(page)
    await reader.click(page, label="Back to my hand")
    assert club.on_turn is reader


async def test_how_to_play_on_a_lobby_keeps_to_its_options_from_page_to_page(club):
    lobby = await club.lobby(club.ann, options="protection=none")
    page = (await club.bob.click(lobby, label="How to play")).response
    first = text(page)
    await club.bob.click(page, label="Full rules")
    await club.bob.click(page, label="In a minute")
    assert (text(page), "shield" in first, labels(page)) == (first, False, ["Learn", "Full rules"])


async def test_the_first_hint_names_its_price_and_can_be_declined(club):
    hand = await alone(club)
    await club.ann.click(hand, label="Hint")
    assert "off the leaderboards" in text(hand)
    await club.ann.click(hand, label="Play without")
    assert moves(hand)
    assert not (await club.stored()).hinted
    await club.ann.click(hand, label="Hint")
    await club.ann.click(hand, label="Show the hint")
    assert f"💡 Try **playing {advised(hand)['label']}**" in text(hand)
    assert "hinted" in text(club.table)
    await club.ann.click(hand, custom_id=advised(hand)["custom_id"])
    await club.ann.click(hand, label="Hint")
    assert "💡" in text(hand)


async def test_a_hint_lasts_through_the_steps_of_its_move_the_rules_and_a_restart(club):
    hand = await alone(club, game="jh-duel")
    await club.ann.click(hand, label="Hint")
    await club.ann.click(hand, label="Show the hint")
    (hint,) = (line for line in text(hand).splitlines() if line.startswith("💡"))
    decision = moves(hand)[0].split(":")[3]
    await club.ann.click(hand, custom_id=advised(hand)["custom_id"])
    await club.restart()
    for label in ("How to play", "Back to my hand", "Details", "Less"):
        await club.ann.click(hand, label=label)
    assert hint in text(hand)
    assert "Back" in labels(hand)
    await club.ann.click(hand, custom_id=advised(hand)["custom_id"])
    assert "💡" not in text(hand)
    assert all(move.split(":")[3] != decision for move in moves(hand))
