"""A class's name finds one thing."""

import ast
from collections import defaultdict
from pathlib import Path

from games.registry import GAMES

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name_unless_they_are_counterparts_in_different_games():
    games = {box.package.split(".")[-1] for box in GAMES.values()}
    homes = defaultdict(list)
    for file in (*ROOT.glob("bot/**/*.py"), *ROOT.glob("games/**/*.py")):
        if "starter" in file.parts:
            continue
        for node in ast.parse(file.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                homes[node.name].append(file.relative_to(ROOT).parts[1])
    doubled = {name: found for name, found in homes.items() if len(found) > 1}
    assert not {name for name, found in doubled.items() if len(games & set(found)) < len(found)}
