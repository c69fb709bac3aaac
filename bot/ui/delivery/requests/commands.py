"""Makes the commands that a message names pressable."""

import re
from collections.abc import Mapping

# Alone, or alone in backticks. People's own words have their slashes escaped.
_NAMED = re.compile(r"(?P<tick>`)?(?<![\w/\\<>])/(?P<name>[a-z][a-z-]*)(?P<more> [a-z]+)?(?(tick)`)")


def pressable(text: str, command_ids: Mapping[str, int]) -> str:
    """`command_ids` has each command and subcommand by its whole name."""

    def mention(found: re.Match[str]) -> str:
        more = found["more"] or ""
        is_part_of_code = text.count("`", 0, found.start()) % 2
        for name, rest in ((found["name"] + more, ""), (found["name"], more)):
            if name in command_ids and not is_part_of_code and not (found["tick"] and rest):
                return f"</{name}:{command_ids[name]}>{rest}"
        return found[0]

    return _NAMED.sub(mention, text) if "/" in text else text
