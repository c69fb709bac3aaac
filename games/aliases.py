"""Keeps whatever has moved, or has been renamed, importable under the name that a release gave it."""

import importlib
import sys
from collections.abc import Sequence
from functools import partial
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import CodeType, ModuleType
from typing import Any

# A key is an old module, an old `module:name`, or `module:*` for any name that the module has lost.
MOVED = {
    "bot.commands": "bot.cli",
    "bot.commands.backup": "bot.cli.backup",
    "bot.commands.default": "bot.cli.default",
    "bot.commands.doctor": "bot.cli.doctor",
    "bot.commands.health": "bot.cli.health",
    "bot.commands.playground": "bot.cli.playground",
    "bot.commands.replay": "bot.cli.replay",
    "bot.commands.run": "bot.cli.run",
    "bot.commands.simulate": "bot.cli.simulate",
    "bot.connection": "bot.cli.connection",
    "bot.health": "bot.runtime.health",
    "bot.logs": "bot.runtime.logs",
    "bot.memory": "bot.runtime.memory",
    "bot.sessions.attendant": "bot.sessions.tables.attendant",
    "bot.sessions.clock": "bot.runtime.clock",
    "bot.sessions.computers": "bot.sessions.tables.computers",
    "bot.sessions.export": "bot.sessions.records.export",
    "bot.sessions.jobs": "bot.runtime.jobs",
    "bot.sessions.limits": "bot.sessions.tables.limits",
    "bot.sessions.periods": "bot.sessions.records.periods",
    "bot.sessions.placings": "bot.sessions.tables.placings",
    "bot.sessions.play": "bot.sessions.tables.play",
    "bot.sessions.posts": "bot.sessions.tables.posts",
    "bot.sessions.privacy": "bot.sessions.people.privacy",
    "bot.sessions.ratings": "bot.sessions.records.ratings",
    "bot.sessions.recent": "bot.runtime.recent",
    "bot.sessions.scheduler": "bot.runtime.scheduler",
    "bot.sessions.scorekeeping": "bot.sessions.records.scorekeeping",
    "bot.sessions.seating": "bot.sessions.lobbies.seating",
    "bot.sessions.stats": "bot.sessions.records.stats",
    "bot.sessions.turns": "bot.sessions.tables.turns",
    "bot.ui.courier": "bot.ui.delivery.courier",
    "bot.ui.faults": "bot.ui.delivery.faults",
    "bot.ui.hands": "bot.ui.delivery.hands",
    "bot.ui.pacer": "bot.ui.delivery.pacer",
    "bot.ui.painter": "bot.ui.delivery.painter",
    "bot.ui.permissions": "bot.ui.delivery.permissions",
    "bot.ui.pings": "bot.ui.delivery.pings",
    "bot.ui.post": "bot.ui.delivery.post",
    "bot.ui.publisher": "bot.ui.delivery.publisher",
    "bot.ui.reply": "bot.ui.delivery.reply",
    "bot.ui.stage": "bot.ui.delivery.stage",
    "bot.workers": "bot.runtime.workers",
    "games.cards_and_dices.advice": "games.cards_and_dices.present.advice",
    "games.cards_and_dices.appraisal": "games.cards_and_dices.strategy.appraisal",
    "games.cards_and_dices.choices": "games.cards_and_dices.present.choices",
    "games.cards_and_dices.combat": "games.cards_and_dices.rules.combat",
    "games.cards_and_dices.field": "games.cards_and_dices.strategy.field",
    "games.cards_and_dices.forecast": "games.cards_and_dices.present.forecast",
    "games.cards_and_dices.instinct": "games.cards_and_dices.strategy.instinct",
    "games.cards_and_dices.lookahead": "games.cards_and_dices.strategy.lookahead",
    "games.cards_and_dices.moves": "games.cards_and_dices.rules.moves",
    "games.cards_and_dices.narration": "games.cards_and_dices.present.narration",
    "games.cards_and_dices.pictures": "games.cards_and_dices.present.pictures",
    "games.cards_and_dices.state": "games.cards_and_dices.rules.state",
    "games.cards_and_dices.turns": "games.cards_and_dices.rules.turns",
    "games.cards_and_dices.units": "games.cards_and_dices.rules.units",
    "games.conquest.armies": "games.conquest.rules.armies",
    "games.conquest.lookahead": "games.conquest.strategy.lookahead",
    "games.conquest.narration": "games.conquest.present.narration",
    "games.conquest.odds": "games.conquest.rules.odds",
    "games.conquest.pictures": "games.conquest.present.pictures",
    "games.conquest.powers": "games.conquest.rules.powers",
    "games.havoc.forecast": "games.havoc.strategy.forecast",
    "games.havoc.narration": "games.havoc.present.narration",
    "games.havoc.packed": "games.havoc.strategy.packed",
    "games.havoc.playout": "games.havoc.strategy.playout",
    "games.havoc.regiments": "games.havoc.present.regiments",
    "games.havoc.scoring": "games.havoc.rules.scoring",
    "games.havoc.troops": "games.havoc.rules.troops",
    "games.jh_duel.battle": "games.jh_duel.rules.battle",
    "games.jh_duel.choices": "games.jh_duel.present.choices",
    "games.jh_duel.joker_race": "games.jh_duel.strategy.joker_race",
    "games.jh_duel.names": "games.jh_duel.present.names",
    "games.jh_duel.narration": "games.jh_duel.present.narration",
    "games.jh_duel.odds": "games.jh_duel.rules.odds",
    "games.jh_duel.outlook": "games.jh_duel.strategy.outlook",
    "games.jh_duel.pictures": "games.jh_duel.present.pictures",
    "games.jh_duel.prizes": "games.jh_duel.rules.prizes",
    "games.jh_duel.raiders": "games.jh_duel.rules.raiders",
    "games.jh_duel.search": "games.jh_duel.strategy.search",
    "games.jh_duel.state": "games.jh_duel.rules.state",
    "games.jh_duel.tree": "games.jh_duel.strategy.tree",
    "games.sword_shield.advice": "games.sword_shield.present.advice",
    "games.sword_shield.alphabeta": "games.sword_shield.strategy.alphabeta",
    "games.sword_shield.battle": "games.sword_shield.rules.battle",
    "games.sword_shield.board": "games.sword_shield.rules.board",
    "games.sword_shield.cards": "games.sword_shield.rules.cards",
    "games.sword_shield.characters": "games.sword_shield.rules.characters",
    "games.sword_shield.choices": "games.sword_shield.present.choices",
    "games.sword_shield.claiming": "games.sword_shield.rules.claiming",
    "games.sword_shield.diagram": "games.sword_shield.present.diagram",
    "games.sword_shield.effects": "games.sword_shield.present.effects",
    "games.sword_shield.moves": "games.sword_shield.rules.moves",
    "games.sword_shield.names": "games.sword_shield.present.names",
    "games.sword_shield.narration": "games.sword_shield.present.narration",
    "games.sword_shield.pictures": "games.sword_shield.present.pictures",
    "games.sword_shield.plans": "games.sword_shield.strategy.plans",
    "games.sword_shield.rings": "games.sword_shield.rules.rings",
    "games.sword_shield.survey": "games.sword_shield.strategy.survey",
    "games.sword_shield.tactics": "games.sword_shield.strategy.tactics",
    "games.sword_shield.trees": "games.sword_shield.strategy.trees",
}


class MovedModules(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self._with_old_names = {old.partition(":")[0] for old in MOVED if ":" in old}

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, self)
        spec = PathFinder.find_spec(name, path) if name in self._with_old_names else None
        if spec and spec.origin:
            spec.loader = _LoaderOfOldNames(name, spec.origin)
        return spec

    def exec_module(self, module: ModuleType) -> None:
        # An import gives whatever is in sys.modules afterwards, so both names share one module.
        sys.modules[module.__name__] = importlib.import_module(MOVED[module.__name__])

    def get_code(self, name: str) -> CodeType:
        """For `python -m`."""
        return compile(f"import runpy; runpy.run_module({MOVED[name]!r}, run_name='__main__')", name, "exec")


class _LoaderOfOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_by_old_name, module)
        for old, new in MOVED.items():
            owner, _, method = old.partition(f"{module.__name__}:")[2].rpartition(".")
            if owner:
                setattr(getattr(module, owner), method, _MovedMethod(new))


class _MovedMethod:
    def __init__(self, place: str) -> None:
        self._place = place

    def __get__(self, instance: object, owner: type) -> Any:
        return resolve_name(self._place)


def _by_old_name(module: ModuleType, name: str) -> Any:
    if new := MOVED.get(f"{module.__name__}:{name}"):
        return resolve_name(new)
    heir = MOVED.get(f"{module.__name__}:*")
    # Importing a package's module first asks the package for it by name.
    if (
        heir
        and not name.startswith("__")
        and not PathFinder.find_spec(name, vars(module).get("__path__", []))
    ):
        return getattr(importlib.import_module(heir), name)
    raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")


def install() -> None:
    sys.meta_path.insert(0, MovedModules())
