import importlib
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name

from games.aliases import MOVED

MODULES = {old: new for old, new in MOVED.items() if ":" not in old}
NAMES = {old: new for old, new in MOVED.items() if ":" in old and not old.endswith("*")}
HEIRS = {old.removesuffix(":*"): new for old, new in MOVED.items() if old.endswith("*")}


def test_a_module_that_has_moved_is_the_same_module_under_its_old_name():
    for old, new in MODULES.items():
        assert importlib.import_module(old) is importlib.import_module(new)
        assert importlib.import_module(new).__name__ == new


def test_an_old_name_can_be_imported_from_its_package():
    from games.havoc import troops

    assert troops.Troop(0, 7).code == "A7"


def test_what_was_renamed_is_the_same_thing_under_its_old_name():
    for old, new in NAMES.items():
        assert resolve_name(old) is resolve_name(new), old


def test_a_module_still_offers_all_that_was_moved_out_of_it():
    for old, new in HEIRS.items():
        module, heir = importlib.import_module(old), importlib.import_module(new)
        for name, thing in vars(heir).items():
            if getattr(thing, "__module__", None) == new:
                assert getattr(module, name) is thing
        assert not hasattr(module, "no_such_name")


def test_a_command_runs_under_its_old_name():
    command = [sys.executable, "-m", "bot.storage.migrations"]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert ran.stderr.startswith("Drafts the migration")
