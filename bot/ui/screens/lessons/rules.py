from collections.abc import Sequence
from functools import cache
from importlib.resources import files

from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.screen import Block, Button, Image, Menu, Screen, lines, small
from bot.ui.screens import buttons
from bot.ui.screens.lobbies.games import first_and_further_games, game_item
from games.core.box import AnyBox
from games.core.language import _, cached_by_language
from games.core.options import GameOptions, Offer, spelled
from games.core.rulebook import Page, Rulebook, parse_rulebook, short_page
from games.core.scene import Tone, Variant, named
from games.core.words import labelled

# In place of the way back, on the pages of a table's rules that were not opened from a hand.
NO_HAND = "-"


def rulebook_of(box: AnyBox) -> Rulebook:
    rulebook = _read_rulebook(box)
    if not box.options.described():
        return rulebook
    return rulebook._replace(pages=(*rulebook.pages, _options_page(box)))


@cached_by_language(64)
def _read_rulebook(box: AnyBox) -> Rulebook:
    return parse_rulebook(_markdown(box))


@cache
def _markdown(box: AnyBox) -> str:
    return files(box.package).joinpath("rules.md").read_text("utf-8")


def rules_screen(
    box: AnyBox,
    page: int,
    table_id: int = NO_TABLE,
    way_back: Sequence[str] = (),
    options: GameOptions | None = None,
) -> Screen:
    """Page 0 is the short one. In a hand's place, `way_back` says where its reader was in their move."""
    rulebook = rulebook_of(box)
    titles = [_("In a minute"), *(each.title for each in rulebook.pages)]
    page = min(page, len(titles) - 1)
    pages = [
        Button(title, press_id(Action.RULES_PAGE, table_id, box.id, number, *way_back))
        for number, title in enumerate(titles)
        if number != page
    ]
    back = []
    if table_id and NO_HAND not in way_back:
        hand = press_id(Action.BACK if way_back else Action.HAND, table_id, *way_back)
        back = [Button(_("Back to my hand"), hand, Tone.MAIN)]
    heading = f"### {box.emoji} {box.name}"
    if page:
        return Screen(
            lines(heading, f"### {titles[page]}", rulebook.pages[page - 1].text),
            small(rulebook.credit) if page == 1 else "",
            pages,
            back,
        )
    variant = box.variant(options) if box.variant and options else Variant()
    example = variant.example or box.example()
    return Screen(
        lines(heading, short_page(_markdown(box), variant)),
        Image.of(example.picture, _("An example move in {game}, explained below.", game=box.name)),
        small(named(example.caption, lambda seat: _("Player {number}", number=seat + 1))),
        [*back, *(() if back else buttons.learn(box)), *pages[:1]],
    )


def games_screen() -> Screen:
    first, further = first_and_further_games()
    more = Menu(press_id(Action.RULES), tuple(map(game_item, further)), _("More games"))
    return Screen(
        f"### {_('Which game would you like to learn?')}",
        *(block for box in first for block in _offer_of(box)),
        more if further else None,
    )


def _offer_of(box: AnyBox) -> list[Block]:
    rules = Button(_("Rules"), press_id(Action.RULES_PAGE, NO_TABLE, box.id, 0))
    return [_blurb(box), [*buttons.learn(box), rules]]


def _blurb(box: AnyBox) -> str:
    return lines(f"{box.emoji} **{box.name}** · {box.player_range}", small(_(box.pitch or box.blurb)))


def _options_page(box: AnyBox) -> Page:
    paragraphs = []
    for name, option in box.options.described().items():
        default = getattr(box.options(), name)
        offers = (_offer(offer, offer.value == default) for offer in option.offers)
        wider = small(_("Or type {values}.", values=option.allowed_values())) if option.allowed else ""
        paragraphs.append(lines(f"**{_(option.title)}** (`{name}`). {_(option.help)}", offers, wider))
    how = _("The host sets these under Options in the lobby, or types `/play options:name=value`.")
    return Page(_("Options"), "\n\n".join([how, *paragraphs]))


def _offer(offer: Offer, is_default: bool) -> str:
    if is_default:
        return "- " + _("`{value}` (default): {help}", value=spelled(offer.value), help=_(offer.help))
    return "- " + labelled(f"`{spelled(offer.value)}`", _(offer.help))
