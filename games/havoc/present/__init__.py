from games.havoc.present.choices import line_up
from games.havoc.present.scenes import present
from games.havoc.present.worked_example import example, variant

__all__ = ["example", "line_up", "present", "variant"]
