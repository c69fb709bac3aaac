from games.conquest.present.lesson import example, variant
from games.conquest.present.scenes import present

__all__ = ["example", "present", "variant"]
