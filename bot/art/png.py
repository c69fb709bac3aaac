"""Writes a paletted picture as a PNG.

Pillow's own encoder would be a fifth of a busy bot's CPU, and ISA-L is about three times as fast.
Where ISA-L is not installed, zlib stands in.
"""

import struct
from collections.abc import Sequence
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


def strip(image: Image.Image) -> Strip:
    # Each row must begin with a zero, for "no filter". A wider stride puts one at the end of the row before.
    rows = memoryview(b"\0" + image.tobytes("raw", image.mode, image.width + 1))[:-1]
    deflater = compressobj(1, DEFLATED, -MAX_WBITS)
    return Strip(*image.size, deflater.compress(rows) + deflater.flush(Z_SYNC_FLUSH), adler32(rows))


def join(strips: Sequence[Strip], palette: bytes) -> bytes:
    """The PNG of these strips, from top to bottom."""
    size = strips[0].width, sum(each.height for each in strips)
    chunks = {
        b"IHDR": struct.pack(">IIBBBBB", *size, BITS_A_PIXEL, PALETTED, 0, 0, 0),
        b"PLTE": palette,
        b"IDAT": b"".join([ZLIB_HEADER, *(each.deflated for each in strips), LAST_BLOCK, _checksum(strips)]),
        b"IEND": b"",
    }
    return SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(data, crc32(kind)))
        for kind, data in chunks.items()
    )


def _checksum(strips: Sequence[Strip]) -> bytes:
    """The Adler-32 of all the rows, from each strip's own. Python's zlib lacks `adler32_combine`."""
    low, high = 1, 0
    for each in strips:
        its_high, its_low = divmod(each.checksum, 1 << 16)
        high += its_high + (low - 1) * (each.width + 1) * each.height
        low += its_low - 1
    return struct.pack(">HH", high % ADLER_MODULUS, low % ADLER_MODULUS)
