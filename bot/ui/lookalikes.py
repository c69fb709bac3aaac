"""What a name looks like, whatever characters it is made of."""

import unicodedata
from functools import lru_cache

# Letters and symbols that are drawn as nothing: Hangul fillers, the blank Braille cell and the null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_UNSEEN = ("Cc", "Cf", "Cs", "Me", "Mn", "Zl", "Zp", "Zs")
# Cyrillic and Greek letters, and digits, under the Latin letter that they pass for.
_PASS_FOR = {
    "a": "\u0410\u0430\u0391\u03b1",
    "b": "\u0412\u0392",
    "c": "\u0421\u0441",
    "d": "\u0501",
    "e": "\u0415\u0435\u0395",
    "h": "\u041d\u04bb\u0397",
    "j": "\u0408\u0458",
    "k": "\u041a\u043a\u039a\u03ba",
    "l": "Ii1|\u0131\u0406\u0456\u04c0\u04cf\u0399\u03b9",
    "m": "\u041c\u039c",
    "n": "\u039d",
    "o": "0\u041e\u043e\u039f\u03bf",
    "p": "\u0420\u0440\u03a1\u03c1",
    "s": "\u0405\u0455",
    "t": "\u0422\u03a4",
    "v": "\u03bd",
    "x": "\u0425\u0445\u03a7",
    "y": "\u0423\u0443\u03a5",
    "z": "\u0396",
}
_AS_LATIN = str.maketrans({twin: latin for latin, twins in _PASS_FOR.items() for twin in twins})


@lru_cache(maxsize=4096)
def look_of(name: str) -> str:
    """The same for names that are easily taken for each other, and empty for one that cannot be seen."""
    seen = (
        character
        for character in unicodedata.normalize("NFKD", name)
        if character not in _BLANKS and unicodedata.category(character) not in _UNSEEN
    )
    return "".join(seen).translate(_AS_LATIN).casefold()
