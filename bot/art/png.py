"""Writes a paletted picture as a PNG.

Pillow's own encoder would be a fifth of a busy bot's CPU, and ISA-L is about three times as fast.
Where ISA-L is not installed, zlib stands in.
"""

import struct
import threading
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple
from zlib import DEFLATED, MAX_WBITS, Z_SYNC_FLUSH

from PIL import Image

try:
    from isal.isal_zlib import adler32, compressobj, crc32
except ImportError:
    from zlib import adler32, compressobj, crc32  # type: ignore[assignment]

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS_A_PIXEL = 8
PALETTED = 3
ZLIB_HEADER = b"\x78\x01"
LAST_BLOCK = b"\x03\x00"
ADLER_MODULUS = 65521


class Strip(NamedTuple):
    """Whole rows of pixels, deflated on their own, so that they may stand in any picture of their width."""

    width: int
    height: int
    deflated: bytes
    checksum: int


def encode(image: Image.Image) -> bytes:
    return join([strip(image)], bytes(image.getpalette() or ()))


def rows_of(image: Image.Image) -> bytes:
    # Each row must begin with a zero, for "no filter". A wider stride puts one at the end of the row before.
    return b"\0" + image.tobytes("raw", image.mode, image.width + 1)[:-1]


class Scratchpad(threading.local):
    """Each thread's rows to paint on. What is pasted on `image` lands in them, with nothing to copy out."""

    def __init__(self, width: int) -> None:
        self._stride = width + 1
        self._make_room(self._stride)

    def start_from(self, rows: bytes | memoryview) -> memoryview:
        """The first column of `image` is then the rows' zeros."""
        if len(rows) > len(self._rows):
            self._make_room(len(rows))
        self._rows[: len(rows)] = rows
        return self._rows[: len(rows)]

    def _make_room(self, length: int) -> None:
        pixels = bytearray(length)
        self._rows = memoryview(pixels)
        self.image = Image.frombuffer("L", (self._stride, length // self._stride), pixels, "raw", "L", 0, 1)


def strip(image: Image.Image) -> Strip:
    return deflate(rows_of(image), image.width)


def deflate(rows: bytes | memoryview, width: int) -> Strip:
    deflater = compressobj(1, DEFLATED, -MAX_WBITS)
    deflated = deflater.compress(rows) + deflater.flush(Z_SYNC_FLUSH)
    return Strip(width, len(rows) // (width + 1), deflated, adler32(rows))


def join(strips: Sequence[Strip], palette: bytes) -> bytes:
    """The PNG of these strips, from top to bottom."""
    pixels = b"".join([ZLIB_HEADER, *[each.deflated for each in strips], LAST_BLOCK, _checksum(strips)])
    opening = _opening(strips[0].width, sum([each.height for each in strips]), palette)
    return b"".join((opening, _chunk(b"IDAT", pixels), _chunk(b"IEND", b"")))


@lru_cache(maxsize=512)
def _opening(width: int, height: int, palette: bytes) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, BITS_A_PIXEL, PALETTED, 0, 0, 0)
    return SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"PLTE", palette)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join((len(data).to_bytes(4), kind, data, crc32(data, crc32(kind)).to_bytes(4)))


def _checksum(strips: Sequence[Strip]) -> bytes:
    """The Adler-32 of all the rows, from each strip's own. Python's zlib lacks `adler32_combine`."""
    low, high = 1, 0
    for each in strips:
        its_high, its_low = divmod(each.checksum, 1 << 16)
        high += its_high + (low - 1) * (each.width + 1) * each.height
        low += its_low - 1
    return struct.pack(">HH", high % ADLER_MODULUS, low % ADLER_MODULUS)
