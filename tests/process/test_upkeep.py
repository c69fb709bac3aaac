"""Daily backups and metrics, in the real process."""

import socket
import sys

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.crowd.process import until
from benchmarks.databases import query
from bot.runtime.metrics import Metrics
from bot.settings import BadSetting
from tests.process.hall import make_a_move
from tests.process.test_refusals import assert_one_line


@pytest.mark.sqlite
async def test_a_running_bot_backs_itself_up_and_reports_figures_without_names_or_ids(hall):
    (party,) = await hall.seat(0)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    async with hall.running(CARDHALL_METRICS_PORT=str(port)) as bot, aiohttp.ClientSession() as client:
        await until(lambda: "Backed up" in bot.stderr and list(hall.folder.glob("*.alive")))
        await make_a_move(party)
        async with client.get(f"http://127.0.0.1:{port}/metrics") as response:
            families = text_string_to_metric_families(await response.text())
    samples = [sample for family in families for sample in family.samples]
    figures = {sample.name: sample.value for sample in samples}
    (copy,) = hall.folder.glob("*.daily/*.db")
    assert query(copy, "SELECT id FROM tables") == [(party.seeded.table.id,)]
    assert figures["cardhall_last_backup_timestamp_seconds"] == pytest.approx(copy.stat().st_mtime, abs=1)
    assert figures["cardhall_serving"] == figures["cardhall_busy_tables"] == 1
    assert figures["cardhall_servers"] == 1
    assert figures["cardhall_table_changes_total"] >= 1
    assert {label for each in samples for label in each.labels.items()} == {
        ("game", party.seeded.table.box.id)
    }


@pytest.mark.sqlite
async def test_play_goes_on_when_the_backup_fails(hall):
    (party,) = await hall.seat(0)
    hall.database.with_name(f"{hall.database.name}.daily").write_text("in the way")
    async with hall.running() as bot:
        await until(lambda: "The daily backup failed" in bot.stderr)
        await make_a_move(party)


async def test_a_metrics_port_in_use_is_one_line_before_discord_is_troubled(hall):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused = await hall.command("run", CARDHALL_METRICS_PORT=str(port))
    assert_one_line(refused, f"Cannot serve metrics on 127.0.0.1 port {port}")
    assert hall.calls == []


def test_metrics_without_their_extra_say_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "prometheus_client", None)
    with pytest.raises(BadSetting, match="needs the extra `metrics`"):
        Metrics(None)
