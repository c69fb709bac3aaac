from games.conquest.present.scenes import present
from games.conquest.present.worked_example import example, variant

__all__ = ["example", "present", "variant"]
