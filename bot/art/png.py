"""Writes a paletted picture as a PNG.

ISA-L is about four times as quick as Pillow's own encoder. Where it is not installed, zlib stands in.
"""

import struct

from PIL import Image

try:
    from isal.isal_zlib import compress, crc32
except ImportError:
    from zlib import compress, crc32

SIGNATURE = b"\x89PNG\r\n\x1a\n"
BITS_A_PIXEL = 8
PALETTED = 3


def encode(image: Image.Image) -> bytes:
    header = struct.pack(">IIBBBBB", image.width, image.height, BITS_A_PIXEL, PALETTED, 0, 0, 0)
    # Each row must begin with a zero, for "no filter". A wider stride puts one at the end of the row before.
    rows = b"\0" + image.tobytes("raw", image.mode, image.width + 1)[:-1]
    return (
        SIGNATURE
        + _chunk(b"IHDR", header)
        + _chunk(b"PLTE", bytes(image.getpalette() or ()))
        + _chunk(b"IDAT", compress(rows, 1))
        + _chunk(b"IEND", b"")
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return len(data).to_bytes(4) + kind + data + crc32(kind + data).to_bytes(4)
