"""What goes to gettext is a literal that can be extracted, and its blanks are the ones that are filled."""

import ast
import re
import string
from pathlib import Path

import bot.app  # noqa: F401 (it defines every kind of refusal)
from games.core.errors import Refusal

ROOT = Path(__file__).parent.parent
# The places of the messages among each function's arguments.
MESSAGES = {"_": (0,), "N_": (0,), "ngettext": (0, 1), "pgettext": (1,)}
READ_AT_THE_COMMAND_LINE = {"bot/sessions/processes/claims.py", "games/computer/levels.py"}


def names_of(kind):
    return {kind.__name__}.union(*map(names_of, kind.__subclasses__()))


REFUSALS = names_of(Refusal)


def faults_in(source):
    for call in ast.walk(ast.parse(source)):
        if not isinstance(call, ast.Call) or (name := getattr(call.func, "id", "")) not in MESSAGES:
            continue
        messages = [call.args[place] for place in MESSAGES[name]]
        if any(isinstance(message, ast.JoinedStr | ast.BinOp) for message in messages):
            yield call.lineno, "is put together before it is translated"
        elif name != "N_" and isinstance(messages[-1], ast.Constant):
            filled = {keyword.arg for keyword in call.keywords}
            blanks = {part[1] for message in messages for part in string.Formatter().parse(message.value)}
            if None not in filled and blanks - {None, "n" if name == "ngettext" else None} != filled:
                yield call.lineno, "has other blanks than it is given"


def test_every_message_is_a_literal_whose_blanks_are_filled():
    sources = (path for package in ("bot", "games") for path in (ROOT / package).rglob("*.py"))
    assert [(path.name, fault) for path in sources for fault in faults_in(path.read_text("utf-8"))] == []


def test_the_check_finds_each_fault():
    source = '_(f"{a} won")\n_("{a} won", b=1)\nngettext("{n} win", "{n} wins", 2)\n_("{a} won")'
    assert [line for line, _ in faults_in(source)] == [1, 2, 4]


def refusals_with_bare_words(source):
    """The lines that raise an error of ours, or start one, with a sentence that no catalogue would hold."""
    for call in ast.walk(ast.parse(source)):
        name = ast.unparse(call.func).rpartition(".")[2] if isinstance(call, ast.Call) else ""
        if name == "__init__" or name in REFUSALS:
            texts = (each for each in call.args if isinstance(each, ast.JoinedStr | ast.Constant))
            if any(re.search("[a-z]{2} [a-z]{2}", ast.unparse(text)) for text in texts):
                yield call.lineno


def test_no_refusal_that_a_player_can_get_has_bare_words():
    folders = ("bot/cogs", "bot/ui", "bot/sessions", "games")
    sources = {path.relative_to(ROOT) for folder in folders for path in (ROOT / folder).rglob("*.py")}
    faulty = {
        path.as_posix() for path in sources if any(refusals_with_bare_words((ROOT / path).read_text("utf-8")))
    }
    assert faulty == READ_AT_THE_COMMAND_LINE
