from collections.abc import Iterator

from bot.art.chart import chart_of
from bot.sessions.answers import HeadToHead, Order
from bot.sessions.daily.boards import Streak
from bot.sessions.records.ratings import FIRST_RATING
from bot.sessions.records.records import Stats, has_medal
from bot.sessions.records.stats import GameStats
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.names import level_name, visible_name
from bot.ui.screen import MOST_MENU_ITEMS, Accent, Button, Image, Item, Menu, Screen, dotted, lines, small
from bot.ui.screens.daily import squares, streak_line
from bot.ui.screens.playing import result
from bot.ui.screens.playing.questions import game_label
from bot.ui.screens.records.leaderboard import record
from games.core.language import _, ngettext
from games.core.words import labelled, listed, numeral, signed
from games.registry import GAMES, find_game

MOST_GAMES = 5
WHOLE_CARD = "*"


def stats_screen(
    user_id: int,
    name: str,
    stats: Stats,
    charted: str = "",
    streak: Streak | None = None,
    *,
    shared: bool = False,
) -> Screen:
    """A card of all games, or the page of the one that is `charted`."""
    heading = f"### 🃏 {visible_name(name)}"
    if not stats.games:
        if streak and streak.best:
            return Screen(
                lines(
                    heading, streak_line(streak), _("No other games in this server yet. `/play` starts one.")
                )
            )
        return Screen(lines(heading, _("No finished games in this server yet. `/play` starts one.")))
    played = sorted(
        (game for game in GAMES if game in stats.games), key=lambda game: -_tables(stats.games[game])
    )
    most_rated = max(played, key=lambda game: len(stats.games[game].ratings), default="")
    card = (
        lines(heading, _place(stats), _form(stats), streak_line(streak) if streak else "", _titles(stats)),
        lines(_line(game, stats) for game in played[:MOST_GAMES]),
        _chart(most_rated, stats),
    )
    if shared:
        return Screen(*card, accent=Accent.GOLD)
    pages = {WHOLE_CARD: _("All games")} | {game: GAMES[game].name for game in played[: MOST_MENU_ITEMS - 1]}
    shown = charted if charted in played else WHOLE_CARD
    items = tuple(Item(label, page, chosen=page == shown) for page, label in pages.items())
    menu = Menu(press_id(Action.STATS, NO_TABLE, user_id), items)
    if shown != WHOLE_CARD:
        return Screen(lines(heading, _game(shown, stats)), _chart(shown, stats), menu)
    share = [] if stats.head_to_head else [Button(_("Show everyone"), press_id(Action.SHARE_STATS))]
    return Screen(*card, _head_to_head(stats.head_to_head), menu, share, accent=Accent.GOLD)


def _place(stats: Stats) -> str:
    if (entry := stats.place) is None:
        return small(_("Not on the board of season {number}.", number=stats.season))
    medal = result.MEDALS[entry.rank] if has_medal(entry, Order.NET) else "🏁"
    place = _(
        "#{place} of {players} in season {number}",
        place=entry.rank,
        players=stats.players,
        number=stats.season,
    )
    return lines(f"{medal} **{place}**", dotted(f"**{signed(entry.figure)}**", record(entry)))


def _form(stats: Stats) -> str:
    streak = "🔥 " + ngettext("{n} win in a row", "{n} wins in a row", stats.streak)
    return lines(
        labelled(_("Form"), squares(stats.form)) if stats.form else "", streak if stats.streak > 1 else ""
    )


def _titles(stats: Stats) -> Iterator[str]:
    if won := stats.seasons_won:
        numbers = listed(map(str, won))
        yield "👑 " + ngettext(
            "Champion of season {numbers}", "Champion of seasons {numbers}", len(won), numbers=numbers
        )
    if stats.titles:
        yield "🏆 " + ngettext("Champion of {n} event", "Champion of {n} events", stats.titles)


def _line(game: str, stats: Stats) -> str:
    season, level = stats.this_season.get(game), stats.computers_beaten.get(game)
    computer = level and _("beat 🤖 {level}", level=level_name(level))
    return dotted(game_label(game), signed(season.net) if season else "", computer)


def _tables(career: GameStats) -> int:
    return len(career.ratings) + career.computer_games + career.unrated


def _head_to_head(record: HeadToHead | None) -> str:
    if record is None:
        return ""
    if not any(record):
        return _("You have not played each other yet.")
    return lines(
        _("**You against them, all time**"),
        _("Ahead {ahead}, level {level}, behind {behind}", **record._asdict()),
    )


def _game(game: str, stats: Stats) -> str:
    career, rows = stats.games[game], [game_label(game)]
    if (season := stats.this_season.get(game)) and season.rating is not None:
        rating = result.rating(season.rating, season.provisional)
        rows.append(_("Season {number}: rating {rating}", number=stats.season, rating=rating))
    if ever := stats.all_time.get(game):
        rows.append(
            dotted(
                ngettext(
                    "All time: {n} win in {games}",
                    "All time: {n} wins in {games}",
                    ever.wins,
                    games=ever.games,
                ),
                _("beat {beaten} of {rivals}", beaten=ever.beaten, rivals=ever.rivals),
            )
        )
    else:
        rows.append(_("All time: no rated games"))
    return lines(rows, small(dotted(*_bests(career)), _other_tables(career)))


def _bests(career: GameStats) -> Iterator[str]:
    if career.best_score is not None:
        yield _("Best score {score}", score=numeral(career.best_score))
    if career.best_streak:
        yield _("Streak {streak} (best {best})", streak=career.streak, best=career.best_streak)


def _other_tables(career: GameStats) -> Iterator[str]:
    if career.draws:
        yield ngettext("{n} shared first", "{n} shared firsts", career.draws)
    if career.computer_games:
        yield ngettext(
            "{n} win in {games} against computers",
            "{n} wins in {games} against computers",
            career.computer_wins,
            games=career.computer_games,
        )
    if career.unrated:
        yield ngettext("{n} unrated game", "{n} unrated games", career.unrated)


def _chart(game: str, stats: Stats) -> Image | None:
    if not ((career := stats.games.get(game)) and career.ratings):
        return None
    name, ratings = find_game(game).name, career.ratings
    alt = ngettext(
        "Rating in {game} over {n} game: at best {best}, and last {last}, in season {season}.",
        "Rating in {game} over {n} games: at best {best}, and last {last}, in season {season}.",
        len(ratings),
        game=name,
        best=max(ratings),
        last=ratings[-1],
        season=career.seasons[-1],
    )
    return Image(chart_of(_("Rating in {game}", game=name), [FIRST_RATING, *ratings], career.seasons), alt)
