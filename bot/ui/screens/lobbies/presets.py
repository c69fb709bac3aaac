"""A lobby's buttons for the ways to play that a game suggests."""

from bot.table import Table
from bot.ui.ids import Action, press_id
from bot.ui.screen import Button
from games.core.language import _
from games.core.options import spelled


def preset_buttons(table: Table) -> list[Button]:
    """Each sets every option that any of them sets, so that pressing one undoes the last."""
    standard = table.box.options()
    ways = {standard: _("Standard")} | {standard.changed(p.values): _(p.label) for p in table.box.presets}
    varied = [name for name in standard.described() if len({getattr(way, name) for way in ways}) > 1]
    if not varied:
        return []
    row = []
    for way, label in ways.items():
        values = {name: spelled(getattr(way, name)) for name in varied}
        press = press_id(Action.PRESET, table.id, *(f"{name}={value}" for name, value in values.items()))
        row.append(Button(label, press, emoji="✅" if table.options.changed(values) == table.options else ""))
    return row
