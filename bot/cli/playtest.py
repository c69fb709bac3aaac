import importlib.util
import json
import re
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

from bot.cli.naming import named_game
from bot.designers.playtest import measures
from bot.designers.playtest.findings import Findings
from bot.designers.playtest.report import Report
from bot.runtime.workers import usable_cores, worker_pool
from games.core.box import AnyBox
from games.core.errors import BadOption, Refusal
from games.core.options import GameOptions, assignments, spelled
from games.core.words import quoted


class NoPlaytest(Refusal):
    pass


def main(arguments: Namespace) -> None:
    box = named_game(arguments.game)
    players = arguments.players or box.players[0]
    box.check_players(players)
    options = box.options().changed(box.suited(players) if box.suited else {})
    compared = _variants(options.changed(assignments(arguments.set)), arguments.compare)
    if arguments.html:
        _check_for_a_page(arguments.html)
    variants = [
        Findings(measures.Setup(box.id, each, players, arguments.seed), label)
        for label, each in compared.items()
    ]
    _play(box, variants, arguments.games)
    report = Report(box, arguments.games, variants)
    print(json.dumps(report.as_json()) if arguments.json else report.as_text())
    if arguments.html:
        _write_page(report, arguments.html)


def _variants(options: GameOptions, compare: list[str]) -> dict[str, GameOptions]:
    """By their labels."""
    if not compare:
        usual = type(options)()
        changed = (f"{name}={spelled(value)}" for name, value in options if value != getattr(usual, name))
        return {" ".join(changed) or "usual options": options}
    typed_name, *rest = re.split("[=:]", ",".join(compare))
    if len(rest) != 1:
        raise BadOption(f"Compare one option's values, as name=a,b, not {quoted(' '.join(compare))}.")
    found = [options.changed({typed_name: value}) for value in rest[0].split(",") if value.strip()]
    differing = [name for name, _value in options if len({getattr(each, name) for each in found}) > 1]
    if not differing:
        raise BadOption(f"Give at least two different values to compare, not {quoted(rest[0])}.")
    return {f"{differing[0]}={spelled(getattr(each, differing[0]))}": each for each in found}


def _play(box: AnyBox, variants: Sequence[Findings], games: int) -> None:
    work = [(variant, batch) for variant in variants for batch in measures.batches(variant.setup, games)]
    pool = worker_pool(usable_cores())
    try:
        results = pool.map(measures.run, [batch for _variant, batch in work])
        for variant, _batch in tqdm(work, "Playing", leave=False, disable=None, unit="batch"):
            variant.add(next(results))
    except Exception as error:
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        raise NoPlaytest(f"{box.name} failed in play, so run `cardhall check {box.id}`. {cause}") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _check_for_a_page(file: Path) -> None:
    if importlib.util.find_spec("matplotlib") is None:
        raise NoPlaytest("--html needs the extra `charts`. Install Cardhall again with [charts].")
    if file.is_dir() or not file.parent.is_dir():
        raise NoPlaytest(f"Cannot write {file}: name a file in a folder that exists.")


def _write_page(report: Report, file: Path) -> None:
    from bot.designers.playtest.page import page

    try:
        file.write_text(page(report), "utf-8")
    except OSError as error:
        raise NoPlaytest(f"Cannot write {file}: {error.strerror}.") from None
