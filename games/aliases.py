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
    "bot.cli:*": "bot.cli.command",
    "bot.cogs.admin": "bot.cogs.servers",
    "bot.cogs.daily:Daily": "bot.cogs.daily:DailyCog",
    "bot.cogs.events:Events": "bot.cogs.gateway:GatewayCog",
    "bot.cogs.events:GameNights": "bot.cogs.events:EventsCog",
    "bot.cogs.finding:Finding": "bot.cogs.finding:FindingCog",
    "bot.cogs.game_nights": "bot.cogs.events",
    "bot.cogs.gateway:Events": "bot.cogs.gateway:GatewayCog",
    "bot.cogs.lessons:Teaching": "bot.cogs.lessons:LessonsCog",
    "bot.cogs.lobbies.lobby:Lobby": "bot.cogs.lobbies.lobby:LobbyCog",
    "bot.cogs.lobbies.opening:Opening": "bot.cogs.lobbies.opening:OpeningCog",
    "bot.cogs.lobby": "bot.cogs.lobbies.lobby",
    "bot.cogs.opening": "bot.cogs.lobbies.opening",
    "bot.cogs.people:PersonalSettings": "bot.cogs.people:PeopleCog",
    "bot.cogs.playing:Playing": "bot.cogs.playing:PlayingCog",
    "bot.cogs.records:Records": "bot.cogs.records:RecordsCog",
    "bot.cogs.records:RecordsCog.forget": "bot.cogs.people:PeopleCog.forget",
    "bot.cogs.reviewing": "bot.cogs.reviews",
    "bot.cogs.reviews:Reviewing": "bot.cogs.reviews:ReviewsCog",
    "bot.cogs.servers:Admin": "bot.cogs.servers:ServersCog",
    "bot.cogs.settings": "bot.cogs.people",
    "bot.cogs.teaching": "bot.cogs.lessons",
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
    "bot.event": "bot.events",
    "bot.events:Slot": "bot.sources:EventSlot",
    "bot.health": "bot.runtime.health",
    "bot.logs": "bot.runtime.logs",
    "bot.memory": "bot.runtime.memory",
    "bot.runtime.clock:Timer": "bot.runtime.clock:PendingCall",
    "bot.runtime.scheduler:*": "bot.runtime.alarms",
    "bot.sessions.answers:Entry": "bot.storage.records.standings:BoardEntry",
    "bot.sessions.attendant": "bot.sessions.playing.attendant",
    "bot.sessions.clock": "bot.runtime.clock",
    "bot.sessions.computers": "bot.sessions.playing.computers",
    "bot.sessions.daily.boards:Placed": "bot.sessions.daily.boards:DailyEntry",
    "bot.sessions.daily:*": "bot.sessions.daily.daily",
    "bot.sessions.events.refusals:NothingToLeave": "bot.sessions.events.refusals:NoRoundToLeave",
    "bot.sessions.events.seating.history:History": "bot.sessions.events.seating.history:PastRounds",
    "bot.sessions.events:*": "bot.sessions.events.events",
    "bot.sessions.export": "bot.sessions.records.export",
    "bot.sessions.finding.finder:Finder.forget": "bot.sessions.finding.finder:Finder.person_forgotten",
    "bot.sessions.finding:*": "bot.sessions.finding.finder",
    "bot.sessions.jobs": "bot.runtime.jobs",
    "bot.sessions.limits": "bot.sessions.tables.limits",
    "bot.sessions.lobbies:*": "bot.sessions.lobbies.lobbies",
    "bot.sessions.people.nicknames:Nicknames.forget": "bot.sessions.people.nicknames:Nicknames.person_forgotten",
    "bot.sessions.people.people:People.forget": "bot.sessions.people.people:People.person_forgotten",
    "bot.sessions.people:*": "bot.sessions.people.people",
    "bot.sessions.periods": "bot.sessions.records.periods",
    "bot.sessions.placings": "bot.sessions.tables.placings",
    "bot.sessions.play": "bot.sessions.playing.play",
    "bot.sessions.posts": "bot.sessions.tables.posts",
    "bot.sessions.privacy": "bot.sessions.people.privacy",
    "bot.sessions.processes.processes:Processes.close": "bot.sessions.processes.processes:Processes.stop",
    "bot.sessions.processes:*": "bot.sessions.processes.processes",
    "bot.sessions.ratings": "bot.sessions.records.ratings",
    "bot.sessions.recent": "bot.runtime.recent",
    "bot.sessions.records:*": "bot.sessions.records.records",
    "bot.sessions.refusals:OwnTable": "bot.sessions.refusals:ClosingOwnTable",
    "bot.sessions.reviews:*": "bot.sessions.reviews.reviews",
    "bot.sessions.scheduler": "bot.runtime.scheduler",
    "bot.sessions.scorekeeping": "bot.sessions.records.scorekeeping",
    "bot.sessions.seating": "bot.sessions.lobbies.seating",
    "bot.sessions.servers:*": "bot.sessions.servers.servers",
    "bot.sessions.stats": "bot.sessions.records.stats",
    "bot.sessions.tables.attendant": "bot.sessions.playing.attendant",
    "bot.sessions.tables.computers": "bot.sessions.playing.computers",
    "bot.sessions.tables.play": "bot.sessions.playing.play",
    "bot.sessions.tables.posts:Posts": "bot.sessions.tables.posts:StoredPosts",
    "bot.sessions.tables.replies": "bot.sessions.playing.replies",
    "bot.sessions.tables.search_pool": "bot.sessions.playing.search_pool",
    "bot.sessions.tables:*": "bot.sessions.tables.tables",
    "bot.sessions.turns": "bot.sessions.tables.turns",
    "bot.storage.alerts": "bot.storage.finding.alerts",
    "bot.storage.census": "bot.storage.upkeep.census",
    "bot.storage.columns": "bot.storage.engine.columns",
    "bot.storage.dailies": "bot.storage.daily",
    "bot.storage.daily:Score": "bot.storage.daily:DailyScore",
    "bot.storage.damage": "bot.storage.tables.damage",
    "bot.storage.database": "bot.storage.engine.database",
    "bot.storage.directory": "bot.storage.finding.directory",
    "bot.storage.engine.database:Database.open": "bot.storage.engine.opening:open_database",
    "bot.storage.engine.database:Row": "bot.storage.engine.database:DatabaseRow",
    "bot.storage.engine.postgres.presence:Presence": "bot.storage.engine.postgres.presence:LastingConnection",
    "bot.storage.forgotten_seats": "bot.storage.records.forgotten_seats",
    "bot.storage.invitations": "bot.storage.lobbies.invitations",
    "bot.storage.layout": "bot.storage.engine.layout",
    "bot.storage.migrations": "bot.storage.engine.migrations",
    "bot.storage.postgres": "bot.storage.engine.postgres",
    "bot.storage.postgres.connecting": "bot.storage.engine.postgres.connecting",
    "bot.storage.postgres.database": "bot.storage.engine.postgres.database",
    "bot.storage.postgres.locks": "bot.storage.engine.postgres.locks",
    "bot.storage.postgres.presence": "bot.storage.engine.postgres.presence",
    "bot.storage.postgres.schema": "bot.storage.engine.postgres.schema",
    "bot.storage.postgres.transfer": "bot.storage.upkeep.transfer",
    "bot.storage.posts": "bot.storage.tables.posts",
    "bot.storage.preferences": "bot.storage.people.preferences",
    "bot.storage.queries": "bot.storage.engine.queries",
    "bot.storage.records.standings:Board": "bot.storage.records.standings:BoardKey",
    "bot.storage.records.standings:Entry": "bot.storage.records.standings:BoardEntry",
    "bot.storage.restoring": "bot.storage.upkeep.restoring",
    "bot.storage.results": "bot.storage.records.results",
    "bot.storage.rewinding": "bot.storage.upkeep.rewinding",
    "bot.storage.schema": "bot.storage.engine.schema",
    "bot.storage.sqlite": "bot.storage.engine.sqlite",
    "bot.storage.standings": "bot.storage.records.standings",
    "bot.storage.tables:*": "bot.storage.tables.tables",
    "bot.storage.unlisted": "bot.storage.records.unlisted",
    "bot.storage.uptimes": "bot.storage.tables.uptimes",
    "bot.table:DAILY_ORIGIN": "bot.sources:DAILY_ORIGIN",
    "bot.table:Table.terms": "bot.table:Table.fingerprint",
    "bot.ui.courier": "bot.ui.delivery.tables.courier",
    "bot.ui.delivery.absence": "bot.ui.delivery.requests.absence",
    "bot.ui.delivery.access": "bot.ui.delivery.tables.access",
    "bot.ui.delivery.alerts": "bot.ui.delivery.finding",
    "bot.ui.delivery.audience": "bot.ui.delivery.requests.audience",
    "bot.ui.delivery.checkup": "bot.ui.delivery.servers.checkup",
    "bot.ui.delivery.components": "bot.ui.delivery.requests.components",
    "bot.ui.delivery.courier": "bot.ui.delivery.tables.courier",
    "bot.ui.delivery.daily_posts": "bot.ui.delivery.daily",
    "bot.ui.delivery.deadlines": "bot.ui.delivery.tables.deadlines",
    "bot.ui.delivery.event_posts": "bot.ui.delivery.events.posts",
    "bot.ui.delivery.event_threads": "bot.ui.delivery.events.threads",
    "bot.ui.delivery.faults": "bot.ui.delivery.requests.faults",
    "bot.ui.delivery.flooding": "bot.ui.delivery.requests.flooding",
    "bot.ui.delivery.hands": "bot.ui.delivery.tables.hands",
    "bot.ui.delivery.occasions": "bot.ui.delivery.tables.occasions",
    "bot.ui.delivery.pacer": "bot.ui.delivery.requests.pacer",
    "bot.ui.delivery.painter": "bot.ui.delivery.requests.painter",
    "bot.ui.delivery.permissions": "bot.ui.delivery.requests.permissions",
    "bot.ui.delivery.pings": "bot.ui.delivery.tables.pings",
    "bot.ui.delivery.post": "bot.ui.delivery.tables.post",
    "bot.ui.delivery.publisher": "bot.ui.delivery.tables.publisher",
    "bot.ui.delivery.remedies": "bot.ui.delivery.servers.remedies",
    "bot.ui.delivery.reply": "bot.ui.delivery.requests.reply",
    "bot.ui.delivery.threads": "bot.ui.delivery.requests.threads",
    "bot.ui.faults": "bot.ui.delivery.requests.faults",
    "bot.ui.hands": "bot.ui.delivery.tables.hands",
    "bot.ui.pacer": "bot.ui.delivery.requests.pacer",
    "bot.ui.painter": "bot.ui.delivery.requests.painter",
    "bot.ui.permissions": "bot.ui.delivery.requests.permissions",
    "bot.ui.pings": "bot.ui.delivery.tables.pings",
    "bot.ui.post": "bot.ui.delivery.tables.post",
    "bot.ui.publisher": "bot.ui.delivery.tables.publisher",
    "bot.ui.reply": "bot.ui.delivery.requests.reply",
    "bot.ui.screens.admin": "bot.ui.screens.servers.admin",
    "bot.ui.screens.board_advice": "bot.ui.screens.records.board_advice",
    "bot.ui.screens.browsing": "bot.ui.screens.playing.browsing",
    "bot.ui.screens.checkup": "bot.ui.screens.servers.checkup",
    "bot.ui.screens.event": "bot.ui.screens.events.event",
    "bot.ui.screens.event_replies": "bot.ui.screens.events.replies",
    "bot.ui.screens.hand": "bot.ui.screens.playing.hand",
    "bot.ui.screens.history": "bot.ui.screens.records.history",
    "bot.ui.screens.leaderboard": "bot.ui.screens.records.leaderboard",
    "bot.ui.screens.lobby": "bot.ui.screens.lobbies.lobby",
    "bot.ui.screens.picker": "bot.ui.screens.playing.picker",
    "bot.ui.screens.ping": "bot.ui.screens.playing.ping",
    "bot.ui.screens.playing.questions:confirm_forgetting": "bot.ui.screens.people:confirm_forgetting",
    "bot.ui.screens.playing.questions:confirm_season": "bot.ui.screens.servers.admin:confirm_season",
    "bot.ui.screens.presets": "bot.ui.screens.lobbies.presets",
    "bot.ui.screens.questions": "bot.ui.screens.playing.questions",
    "bot.ui.screens.replay": "bot.ui.screens.records.replay",
    "bot.ui.screens.result": "bot.ui.screens.playing.result",
    "bot.ui.screens.review": "bot.ui.screens.reviews",
    "bot.ui.screens.rules": "bot.ui.screens.lessons",
    "bot.ui.screens.settings": "bot.ui.screens.people",
    "bot.ui.screens.stats": "bot.ui.screens.records.stats",
    "bot.ui.screens.table": "bot.ui.screens.playing.table",
    "bot.ui.screens.unlisting": "bot.ui.screens.records.unlisting",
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
    "games.cards_and_dices.present.stage:Stage": "games.cards_and_dices.present.stage:TurnStage",
    "games.cards_and_dices.present:*": "games.cards_and_dices.present.scenes",
    "games.cards_and_dices.rules.moves:Place": "games.cards_and_dices.rules.moves:PlaceCard",
    "games.cards_and_dices.rules:*": "games.cards_and_dices.rules.game",
    "games.cards_and_dices.state": "games.cards_and_dices.rules.state",
    "games.cards_and_dices.turns": "games.cards_and_dices.rules.turns",
    "games.cards_and_dices.units": "games.cards_and_dices.rules.units",
    "games.conquest.armies": "games.conquest.rules.armies",
    "games.conquest.lookahead": "games.conquest.strategy.lookahead",
    "games.conquest.narration": "games.conquest.present.narration",
    "games.conquest.odds": "games.conquest.rules.odds",
    "games.conquest.pictures": "games.conquest.present.pictures",
    "games.conquest.powers": "games.conquest.rules.powers",
    "games.conquest.present.choices:Outlook": "games.conquest.present.choices:Dilemma",
    "games.conquest.present:*": "games.conquest.present.scenes",
    "games.conquest.rules:*": "games.conquest.rules.game",
    "games.conquest.strategy:*": "games.conquest.strategy.levels",
    "games.havoc.forecast": "games.havoc.strategy.forecast",
    "games.havoc.narration": "games.havoc.present.narration",
    "games.havoc.packed": "games.havoc.strategy.packed",
    "games.havoc.playout": "games.havoc.strategy.playout",
    "games.havoc.present:*": "games.havoc.present.scenes",
    "games.havoc.regiments": "games.havoc.present.regiments",
    "games.havoc.rules:*": "games.havoc.rules.game",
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
    "games.jh_duel.present.stakes:Effect": "games.jh_duel.present.stakes:PrizeEffect",
    "games.jh_duel.present:*": "games.jh_duel.present.scenes",
    "games.jh_duel.prizes": "games.jh_duel.rules.prizes",
    "games.jh_duel.raiders": "games.jh_duel.rules.raiders",
    "games.jh_duel.rules.battle:Phase": "games.jh_duel.rules.battle:BattlePhase",
    "games.jh_duel.rules.state:Reply": "games.jh_duel.rules.state:HitReply",
    "games.jh_duel.rules:*": "games.jh_duel.rules.game",
    "games.jh_duel.search": "games.jh_duel.strategy.search",
    "games.jh_duel.state": "games.jh_duel.rules.state",
    "games.jh_duel.strategy.outlook:Ledger": "games.jh_duel.strategy.outlook:Balance",
    "games.jh_duel.strategy:*": "games.jh_duel.strategy.levels",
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
    "games.sword_shield.present:*": "games.sword_shield.present.scenes",
    "games.sword_shield.rings": "games.sword_shield.rules.rings",
    "games.sword_shield.rules.game:Event": "games.sword_shield.rules.game:MadeMove",
    "games.sword_shield.rules.moves:Action": "games.sword_shield.rules.moves:GridAction",
    "games.sword_shield.rules.rings:Orb": "games.sword_shield.rules.rings:Claim",
    "games.sword_shield.rules:*": "games.sword_shield.rules.game",
    "games.sword_shield.rules:Event": "games.sword_shield.rules.game:MadeMove",
    "games.sword_shield.strategy.plans:Plan": "games.sword_shield.strategy.plans:Scheme",
    "games.sword_shield.strategy:*": "games.sword_shield.strategy.levels",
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
        return resolve_name(self._place).__get__(instance, owner)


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
