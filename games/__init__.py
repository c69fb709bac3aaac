"""The games: pure rules, presentation and computer play, with no I/O."""

from games import aliases

aliases.install()
