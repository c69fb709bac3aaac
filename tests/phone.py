"""Drives the playground in Chromium, at the width of a phone."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
SEEDED = """
import random, secrets
secrets.token_bytes = random.Random({}).randbytes
from bot.cli import main
main()
"""
PHONE = {"width": 360, "height": 640}


def launch(playwright):
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    return playwright.chromium.launch(executable_path=chromium, args=QUIET)


@contextmanager
def phone(folder, scale=1, height=780, deals=None, **settings):
    """With a number for `deals`, the cards come the same way every time."""
    environment = os.environ | {"PYTHONPATH": str(ROOT), "CARDHALL_COMPUTER_PAUSE": "0"} | settings
    program = ["-m", "bot"] if deals is None else ["-c", SEEDED.format(deals)]
    command = [sys.executable, *program, "playground", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=folder, env=environment) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if word.startswith("http://"))
            with sync_playwright() as playwright:
                browser = launch(playwright)
                page = browser.new_page(viewport=PHONE | {"height": height}, device_scale_factor=scale)
                yield Phone(page, url)
        finally:
            server.terminate()


class Phone:
    def __init__(self, page, url):
        self.page = page
        self.errors = []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.goto(url)
        page.locator("#command option").first.wait_for(state="attached")
        self.hand = page.locator("article.private").last
        self.table = page.locator("article.public:has(.container)").last
        self.moves = self.hand.locator("button[value^='ch:move:']")

    def be(self, name):
        self.click(self.page.locator("nav").get_by_role("button", name=name))

    def send(self, command, **options):
        self.page.locator("#command").select_option(label=command)
        self.settle()
        for name, value in options.items():
            field = self.page.locator(f"#fields [name={name}]")
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            else:
                field.fill(value)
        self.press("Send")

    def start(self, people, **options):
        """The first is the host. All have their hands open afterwards, and the page is the last one's."""
        self.send("/play", **options)
        for name in people[1:]:
            self.be(name)
            self.press("Join")
        self.be(people[0])
        self.press("Start")
        for name in people[1:]:
            self.be(name)
            self.press("My hand")

    def skip(self, span):
        """`span` is as the menu has it, such as "1 day"."""
        self.page.locator("#skip").select_option(label=f"Skip {span}")
        self.settle()

    def press(self, label):
        self.click(self.page.get_by_role("button", name=label).last)

    def push(self, action, kind=""):
        """The last button with this action, whatever the language. `kind` is "public" or "private"."""
        message = f"article.{kind}" if kind else "article"
        self.click(self.page.locator(f"{message} button[value^='ch:{action}:']").last)

    def say(self, words):
        self.send("Say something", text=words)

    def click(self, button):
        button.click()
        self.settle()

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def wait_for_turn(self):
        """Says False when the game is over instead."""
        self.moves.or_(self.hand.get_by_role("button", name="Rematch")).first.wait_for()
        return self.moves.count() > 0
