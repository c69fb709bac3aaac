import time
from pathlib import Path

import pytest

from bot.app import create_bot
from bot.storage.engine import schema
from bot.storage.upkeep.restoring import restore
from tests.e2e.club import labels, moves, text


@pytest.mark.sqlite
@pytest.mark.long
async def test_a_restored_table_shows_its_old_position_and_ends_unrated_with_the_reason(club):
    await club.start(club.ann, club.bob)
    schema.back_up(club.settings.database, Path("saved.db"))
    first_mover = club.on_turn
    old_button = moves(club.hands[first_mover])[0]
    await club.slash(club.ann, "table")
    await club.finish()
    assert "Replay" in labels(club.table)

    await club.stop()
    restore(Path("saved.db"), club.settings.database, time.time())
    await club.env.restart_bot(create_bot(club.settings))
    await club.env.advance_time(1)
    assert "My hand" in labels(club.table)
    assert "restored, unrated" in text(club.table)

    await club.forge(first_mover, club.hands[first_mover], old_button)
    assert (await club.stored()).play.moves == ()
    for person in (club.ann, club.bob):
        await club.open_hand(person)
    await club.finish()
    assert "Unrated. This game was restored from a backup" in text(club.table)


@pytest.mark.sqlite
async def test_a_restore_leaves_an_ended_events_message_alone_and_tells_the_channel(club):
    await club.start(club.ann, club.bob)
    event = (await club.slash(club.ann, "event create")).response
    schema.back_up(club.settings.database, Path("saved.db"))
    await club.ann.click((await club.slash(club.ann, "event cancel")).response, label="Cancel it")
    await club.env.advance_time(5)
    assert "was cancelled" in text(event)

    await club.stop()
    restore(Path("saved.db"), club.settings.database, time.time())
    await club.env.restart_bot(create_bot(club.settings))
    await club.env.advance_time(5)
    assert "was cancelled" in text(event)
    assert sum("so it ends here" in text(message) for message in club.public()) == 1
