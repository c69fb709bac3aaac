"""A group of friends: too many for one table, late, or in the wrong lobby."""

from tests.e2e.club import labels, menu, moves, refusal, text


def answer(result):
    return result.followups[0] if result.followups else result.response


def tables(club):
    return [message for message in club.public() if not message.content]


async def test_nine_play_from_one_lobby_and_a_tenth_is_in_the_next_game_with_two_presses(club):
    nine, late = [club.member(f"P{n}") for n in range(9)], club.member("Zed")
    lobby = await club.lobby(*nine, options="length=39")
    assert "I will deal 2 tables" in text(lobby)
    club.hands = {nine[0]: answer(await nine[0].click(lobby, label="Start"))}
    assert set().union(*club.pinged()) == {f"P{n}" for n in range(1, 9)}
    for person in nine[1:]:
        club.hands[person] = answer(await person.click(lobby, label="My hand"))
    assert "Deal me in next" in refusal(await late.click(lobby, custom_id="ch:hand:1"))
    await late.click(lobby, label="Deal me in next")
    assert "For next time: Zed" in text(lobby)
    await club.finish()
    assert all("Rematch" in labels(table) for table in tables(club))

    first = await club.stored()
    await nine[0].click(lobby, label="Rematch")
    assert "Zed" in club.pinged()[0]
    invitation = club.ping
    for person in (late, *(each for each in nine[1:] if each.id in first.present)):
        await person.click(invitation, label="Join")
    assert (await club.stored(3)).playthrough
    assert (await club.stored(3)).present == first.present | {late.id}


async def test_five_play_a_game_for_two_that_was_chosen_in_the_lobby(club):
    guests = (club.bob, club.cy, club.dee, club.member("Eve"))
    lobby = await club.lobby(club.ann, *guests)
    await club.ann.select(lobby, ["conquest"], custom_id=menu(lobby, "game"))
    assert "3 tables.\nThe odd one out plays a computer." in text(lobby)
    await club.ann.click(lobby, label="Start")
    for guest in guests:
        ready = await guest.click(lobby, label="I'm ready")
    assert "Details" in labels(answer(ready))
    hands = [answer(await person.click(lobby, label="My hand")) for person in (club.ann, *guests)]
    assert len(tables(club)) == sum(bool(moves(hand)) for hand in hands) == 3


async def resigned(club):
    table = await club.start(club.ann, club.bob)
    await club.bob.click((await club.slash(club.bob, "leave")).response, label="Leave")
    return table


async def test_a_result_shows_a_latecomer_until_they_withdraw(club):
    result = await resigned(club)
    await club.restart()
    listed = (await club.cy.click(result, label="Deal me in next")).response
    assert "For next time: Cy" in text(result)
    await club.cy.click(listed, label="Withdraw")
    assert "Cy" not in text(result)
    assert club.pinged() == []


async def test_another_game_invites_the_same_people(club):
    result = await resigned(club)
    assert "Deal me in next" in refusal(await club.cy.click(result, label="Another game"))
    question = (await club.ann.click(result, label="Another game")).response
    await club.ann.select(question, ["jh-duel"], custom_id=menu(question, "another"))
    assert "Ann invites you to play JH Duel." in text(club.ping)
    await club.bob.click(club.ping, label="Join")
    assert (await club.stored(2)).play.box.id == "jh-duel"


async def test_join_them_removes_the_empty_lobby_and_calls_the_host(club):
    await club.lobby(club.ann)
    await club.env.advance_time(2)
    (offer,) = (await club.slash(club.bob, "play")).followups
    await club.bob.click(offer, label="Join them")
    assert "Ann, host" in text(club.table)
    assert (club.pinged(), labels(club.ping)) == ([{"Ann"}], ["Start"])


async def test_joining_from_the_list_closes_your_own_empty_lobby(club):
    await club.lobby(club.ann)
    await club.lobby(club.bob, game="conquest")
    listing = (await club.slash(club.bob, "tables")).response
    await club.bob.click(listing, label="Join")
    assert "so I closed it" in text(listing)
    assert "Conquest" not in text((await club.slash(club.cy, "tables")).response).partition("Tell")[0]


async def test_an_invitation_closes_with_a_word_to_the_host_when_its_guest_is_forgotten(club):
    lobby = await club.lobby(club.ann, opponent=club.bob)
    await club.bob.click((await club.slash(club.bob, "forget-me")).response, label="Forget me")
    assert (labels(lobby), "Bob" in text(lobby)) == ([], False)
    assert club.pinged() == [{"Ann"}]
    assert "your guest cannot come" in text(club.ping)
