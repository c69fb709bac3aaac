"""What goes to gettext is a literal that can be extracted, and its blanks are the ones that are filled."""

import ast
import string
from pathlib import Path

ROOT = Path(__file__).parent.parent
# The places of the messages among each function's arguments.
MESSAGES = {"_": (0,), "N_": (0,), "ngettext": (0, 1), "pgettext": (1,)}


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
