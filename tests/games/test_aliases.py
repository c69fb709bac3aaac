import importlib

import pytest

from games.aliases import MOVED


@pytest.mark.parametrize(("old", "new"), MOVED.items())
def test_a_module_that_has_moved_is_the_same_module_under_its_old_name(old, new):
    assert importlib.import_module(old) is importlib.import_module(new)
    assert importlib.import_module(new).__name__ == new


def test_an_old_name_can_be_imported_from_its_package():
    from games.havoc import troops

    assert troops.Troop(0, 7).code == "A7"
