"""A person's own choices, and being forgotten."""

from bot.languages import AUTOMATIC, language_names
from bot.table import Preferences
from bot.ui.ids import NO_TABLE, Action, press_id
from bot.ui.screen import Button, Item, Menu, Screen, lines, small
from bot.ui.screens import buttons
from games.core.language import _
from games.core.options import spelled
from games.core.scene import Tone


def settings_screen(preferences: Preferences) -> Screen:
    forms = (
        _item(
            False, preferences.full_text, _("Hands: a picture and a few words"), _("Fits one phone screen")
        ),
        _item(True, preferences.full_text, _("Hands: everything in words too"), _("Suits a screen reader")),
    )
    invitations = (
        _item(True, preferences.invitations, _("Invitations: on"), _("Anyone can invite you to a game")),
        _item(
            False,
            preferences.invitations,
            _("Invitations: off"),
            _("Nobody can invite you, and a rematch does not ping you"),
        ),
    )
    languages = (
        Item(_("Language: the same as my Discord"), AUTOMATIC, chosen=not preferences.language),
        *(
            Item(_("Language: {language}", language=name), code, chosen=code == preferences.language)
            for code, name in language_names().items()
        ),
    )
    return Screen(
        lines(f"### {_('Your settings')}", small(_("They hold in every server."))),
        Menu(press_id(Action.SETTING, NO_TABLE, "full_text"), forms),
        Menu(press_id(Action.SETTING, NO_TABLE, "invitations"), invitations),
        Menu(press_id(Action.SETTING, NO_TABLE, "language"), languages),
    )


def _item(value: bool, chosen: bool, label: str, help_text: str) -> Item:
    return Item(label, spelled(value), help_text, value == chosen)


def confirm_forgetting() -> Screen:
    return Screen(
        lines(
            "### " + _("Forget you?"),
            _(
                "In every server, I will erase your name and id, your places, ratings, titles and streaks, "
                "your settings, and the stakes of your tables."
            ),
            _("Other people keep their results, against a nameless player."),
            _("At a live table this counts as leaving."),
            small(
                _("It cannot be undone. Messages already in Discord stay as they are, and so does any ban.")
            ),
        ),
        [Button(_("Forget me"), press_id(Action.FORGET), Tone.BAD), buttons.cancel(_("Keep my records"))],
    )
