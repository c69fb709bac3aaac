"""Shows screens in the playground's own style, with no bot behind them, to measure them and look at them.

    python -m tests.screenshots FOLDER GAME [--players N] [--options a=b] [--games N] [--level LEVEL]
        [--language CODE]

plays whole games, prints how tall each kind of screen was, and saves a spread of each and the tallest.
It also saves one hand's every state through a game against computers, in order, and every screen of the
lesson and of a review.
"""

import argparse
import asyncio
import base64
import hashlib
import io
import math
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from PIL import Image as Bitmap
from playwright.sync_api import sync_playwright

from benchmarks.reviews import played_decisions
from bot.languages import find_language
from bot.sessions.reviews import Reviewed
from bot.sessions.tables.placings import placings
from bot.table import MOST_IN_A_LOBBY, Absentee, Player, Status, Table, TurnClock
from bot.ui.delivery.requests.painter import assemble
from bot.ui.screen import Image
from bot.ui.screens.lessons.rules import rules_screen
from bot.ui.screens.lobbies.games import another_game_screen
from bot.ui.screens.lobbies.latecomers import dealt_in_next_screen
from bot.ui.screens.playing.browsing import Browsing
from bot.ui.screens.playing.hand import hand_screen
from bot.ui.screens.playing.table import table_screen
from bot.ui.screens.records.replay import replay_screen
from bot.ui.screens.reviews import answer_screen, review_screen
from games.computer.levels import Level, choose
from games.computer.review import review
from games.core.chance import FastChance
from games.core.language import speaking
from games.core.options import assignments
from games.core.playthrough import Playthrough
from games.core.scene import code_of, path_of
from games.registry import find_game
from tests.games.lessons import screens_of
from tests.phone import PHONE, ROOT, launch

NAMES = ("Ann", "Bartholomew", "Cyrus", "Deepika", "Eve", "Florian")
SHOWN = 4
DRAW = """async ([message, png]) => {
  const { drawMessage } = await import("./messages.js");
  const { tickTimes } = await import("./markdown.js");
  const article = await drawMessage(message, {}, null, null);
  for (const picture of article.querySelectorAll("img")) {
    picture.src = png;
    await picture.decode();
  }
  messages.replaceChildren(article);
  tickTimes();
  return article.offsetHeight;
}"""
CUT_OFF = """() => {
  const ruler = document.createElement("canvas").getContext("2d");
  const ARROW_AND_PADDING = 36;
  const overflows = (each) => each.scrollWidth > each.clientWidth;
  const buttons = [...messages.querySelectorAll("button")].filter(overflows);
  const items = [...messages.querySelectorAll("select")].flatMap((menu) => {
    ruler.font = getComputedStyle(menu).font;
    const room = menu.clientWidth - ARROW_AND_PADDING;
    return [...menu.options].filter((each) => ruler.measureText(each.textContent).width > room);
  });
  return [...buttons, ...items].map((each) => each.textContent);
}"""


class Easel:
    def __init__(self, page):
        self.page = page

    def show(self, screen, private=True):
        """Gives its height."""
        png = next((block.draw() for block in screen.blocks if isinstance(block, Image)), None)
        components = assemble(screen, png).view.to_components()
        message = {"author": "Cardhall", "content": "", "private": private, "components": components}
        return self.page.evaluate(
            DRAW, [message, png and f"data:image/png;base64,{base64.b64encode(png).decode()}"]
        )

    def labels_cut_off(self):
        """On the screen that was shown last."""
        return self.page.evaluate(CUT_OFF)

    def save(self, path, screens, private=True):
        """Side by side, with a red line where a phone's screen ends."""
        shots = []
        for screen in screens:
            self.show(screen, private)
            shots.append(Bitmap.open(io.BytesIO(self.page.locator("article").screenshot())))
        sheet = Bitmap.new("RGB", (sum(s.width + 8 for s in shots), max(s.height for s in shots)), "#1e1f22")
        for place, shot in enumerate(shots):
            sheet.paste(shot, (place * (shot.width + 8), 0))
        foot = PHONE["height"] * shots[0].width // PHONE["width"]
        sheet.paste("red", (0, foot, sheet.width, foot + 1))
        sheet.save(path)


@contextmanager
def easel(scale=1.25):
    def serve(route):
        name = route.request.url.rsplit("/", 1)[1] or "index.html"
        file = ROOT / "bot/playground/page" / name
        route.fulfill(path=file) if file.is_file() and name != "main.js" else route.abort()

    with sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=PHONE | {"height": 2400}, device_scale_factor=scale)
        page.route("**/*", serve)
        page.goto("http://localhost/")
        yield Easel(page)


def screens_of_a_game(box, options, players, number, level):
    """Each screen that two or more newcomers would meet, with its kind."""
    chance, people = FastChance(number), NAMES[:players]
    seats = tuple(
        Player(n + 1, name, newcomer=True, deadline=time.time() + 125) for n, name in enumerate(people)
    )
    play = Playthrough.deal(box, options, players, hashlib.sha256(bytes([number])).digest())
    table = Table(12, 1, 1, box, options, TurnClock.NORMAL, seats, status=Status.PLAYING, playthrough=play)
    while play.to_move:
        seat = play.to_move[0]
        code = box.rules.code(
            choose(box, level, seat, play.view(seat), list(play.legal(seat).values()), chance)
        )
        path = next(path_of(choice) for choice in play.scene(seat).choices if code_of(choice) == code)
        yield "table", table_screen(table, float)
        for steps in range(len(path)):
            yield "hand", hand_screen(table, seat, float, Browsing(path[:steps]))
        if len(play.moves) % 5 == 3:
            yield "details", hand_screen(table, seat, float, Browsing(path[:-1], details=True))
            yield "hint", hand_screen(table, seat, float, Browsing(hint=code))
        play = play.play(seat, code)
        table = replace(table, playthrough=play)
        for other in range(players) if play.to_move else ():
            if other not in play.to_move:
                yield "waiting", hand_screen(table, other, float, Browsing())
    table = replace(table, status=Status.FINISHED, results=placings(table))
    yield "finished", hand_screen(table, 0, float, Browsing())
    yield "result", table_screen(table, float)
    yield "result-in-words", table_screen(table, float, full=True)
    for step in range(0, len(play.moves) + 1, max(1, len(play.moves) // 6)):
        yield "replay", replay_screen(table, step)


def hands_against_a_computer(box, options, number, players=2):
    """Each state of one newcomer's hand. A computer's turn is shown whole, as the bot shows it."""
    chance = FastChance(number)
    seats = (Player(1, NAMES[0], newcomer=True), *[Player(level=Level.NORMAL)] * (players - 1))
    play = Playthrough.deal(box, options, players, hashlib.sha256(bytes([number])).digest())
    table = Table(12, 1, 1, box, options, TurnClock.NORMAL, seats, status=Status.PLAYING, playthrough=play)
    shown_turn = None
    while play.to_move:
        seat = play.to_move[0]
        code = box.rules.code(
            choose(box, Level.NORMAL, seat, play.view(seat), list(play.legal(seat).values()), chance)
        )
        if seat == 0:
            path = next(path_of(choice) for choice in play.scene(0).choices if code_of(choice) == code)
            yield from (hand_screen(table, 0, float, Browsing(path[:steps])) for steps in range(len(path)))
        elif shown_turn != play.turn:
            shown_turn = play.turn
            yield hand_screen(table, 0, float, Browsing())
        play = play.play(seat, code)
        table = replace(table, playthrough=play)
    yield hand_screen(replace(table, status=Status.FINISHED, results=placings(table)), 0, float, Browsing())


def screens_around_a_table(box):
    """A crowd's tallest lobbies, and what latecomers add, each with its kind and whether it is private."""
    crowd = [Player(n + 1, f"{NAMES[n % len(NAMES)]} {n}", host=n == 0) for n in range(MOST_IN_A_LOBBY)]
    lobby = Table(12, 1, 1, box, box.options(), TurnClock.NORMAL, tuple(crowd[:7]))
    yield "seven", table_screen(lobby, float), False
    asked = (replace(each, asked=n % 2 == 1) for n, each in enumerate(crowd))
    yield "crowd", table_screen(replace(lobby, players=tuple(asked)), float), False
    seats = box.players[-1]
    late = tuple(Absentee(each.user_id, each.name, waiting=True) for each in crowd[seats:])
    play, chance = Playthrough.deal(box, box.options(), seats, bytes(32)), FastChance(0)
    table = replace(lobby, players=tuple(crowd[:seats]), status=Status.PLAYING, absentees=late)
    while play.to_move:
        if len(play.moves) == 2 * seats:
            yield "table", table_screen(replace(table, playthrough=play), float), False
        play = play.play(play.to_move[0], chance.pick(list(play.legal(play.to_move[0]))))
    table = replace(table, playthrough=play, status=Status.FINISHED)
    yield "result", table_screen(replace(table, results=placings(table)), float), False
    yield "listed", dealt_in_next_screen(table), True
    yield "another", another_game_screen(table), True


def reviewed_game(box, number):
    """The review of a computer's game, and the positions before its mistakes."""
    play, decisions = played_decisions(box, "screens", number)

    async def search(piece):
        return piece.run(box)

    with ThreadPoolExecutor(1) as beside_the_browser:
        found = beside_the_browser.submit(asyncio.run, review(box, decisions, search)).result()
    table = Table(12, 1, 1, box, box.options(), TurnClock.NORMAL, (Player(1, NAMES[0]), Player(2, NAMES[1])))
    table = replace(table, status=Status.FINISHED, playthrough=play)
    reviewed = Reviewed(replace(table, results=placings(table)), decisions[0].seat, found)
    positions = [
        Playthrough.deal(box, box.options(), 2, play.seed, play.moves[: each.step]) for each in found.mistakes
    ]
    return reviewed, positions


def review_screens(reviewed, positions):
    yield review_screen(reviewed, positions)
    for index, position in enumerate(positions):
        yield answer_screen(reviewed, index, position, reviewed.review.mistakes[index].played)


def lesson_screens(box):
    return [screen for number in range(len(box.lesson)) for screen in screens_of(box, number).values()]


def steady_share(heights):
    """How many of the changes from one height to the next are under 100 px."""
    jumps = [abs(after - before) for before, after in pairwise(heights)]
    return sum(jump < 100 for jump in jumps) / len(jumps)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", type=find_game)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--options", default="")
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--level", type=Level, default=Level.NORMAL)
    parser.add_argument("--language", type=find_language, default="en")
    asked = parser.parse_args()
    with speaking(asked.language):
        save_screens(asked)


def save_screens(asked):
    options = asked.game.options().changed(assignments([asked.options]))
    by_kind = defaultdict(list, {"rules": [rules_screen(asked.game, 0, 12, options=options)]})
    for number in range(asked.games):
        for kind, screen in screens_of_a_game(asked.game, options, asked.players, number, asked.level):
            by_kind[kind].append(screen)
    asked.folder.mkdir(parents=True, exist_ok=True)
    with easel() as stand:
        for kind, screens in by_kind.items():
            private = not kind.startswith(("table", "result"))
            heights = [stand.show(screen, private) for screen in screens]
            usual = sorted(heights)[math.ceil(0.95 * len(heights)) - 1]
            print(f"{kind:16}{len(heights):5} screens, 95% within {usual} px, tallest {max(heights)} px")
            spread = screens[:: math.ceil(len(screens) / (SHOWN - 1))]
            tallest = [screens[heights.index(max(heights))]] if len(screens) >= SHOWN else []
            stand.save(asked.folder / f"{kind}.png", [*spread, *tallest], private)
        taught = {
            "lesson": lesson_screens(asked.game),
            "review": list(review_screens(*reviewed_game(asked.game, 0))),
        }
        for kind, screens in taught.items():
            print(f"{kind}: {list(map(stand.show, screens))}")
            for first in range(0, len(screens), SHOWN):
                stand.save(asked.folder / f"{kind}-{first:03}.png", screens[first : first + SHOWN])
        hands = list(hands_against_a_computer(asked.game, options, 0, asked.players))
        heights = list(map(stand.show, hands))
        print(f"Against a computer, {steady_share(heights):.0%} of changes are under 100 px: {heights}")
        for first in range(0, len(hands), SHOWN):
            stand.save(asked.folder / f"in-order-{first:03}.png", hands[first : first + SHOWN])


if __name__ == "__main__":
    main()
