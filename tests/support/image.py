import struct
import zlib


class Image:
    """Reads the unfiltered RGB that the service writes."""

    def __init__(self, png: bytes) -> None:
        assert png[:8] == b"\x89PNG\r\n\x1a\n"
        self.width, self.height = struct.unpack(">II", png[16:24])
        packed, at = b"", 8
        while at < len(png):
            size, kind = struct.unpack_from(">I4s", png, at)
            packed += png[at + 8 : at + 8 + size] if kind == b"IDAT" else b""
            at += size + 12
        self.stride = 1 + 3 * self.width
        self.data = zlib.decompress(packed)
        assert self.data[:: self.stride] == bytes(self.height)

    def at(self, x: int, y: int) -> bytes:
        start = y * self.stride + 1 + 3 * x
        return self.data[start : start + 3]
