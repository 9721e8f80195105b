"""What every renderer returns, and how it is stored."""

import struct
from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np
from isal import isal_zlib

from svc_sim.geometry.arrays import Ints
from svc_sim.geometry.camera import Camera
from svc_sim.render.world import Layers

_PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_LESS_THE_ROW_ABOVE = 2


@dataclass(frozen=True)
class Frame:
    rgb: Ints
    layers: Layers


class Renderer(Protocol):
    def render(self, camera: Camera) -> Frame: ...

    def close(self) -> None: ...


def soften(rgb: Ints) -> Ints:
    """Smooth the steps on edges. Ids and depth are never smoothed: that would blend objects."""
    return np.asarray(cv2.GaussianBlur(rgb, (3, 3), 0.62))


def encode_jpeg(rgb: Ints, quality: int = 90) -> bytes:
    bgr = cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR)
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def encode_png(layer: Ints) -> bytes:
    """A layer is packed by ISA-L, several times as fast as OpenCV packs it, and no larger."""
    if layer.ndim != 2 or layer.dtype not in (np.uint8, np.uint16):
        return cv2.imencode(".png", layer)[1].tobytes()
    height, width = layer.shape
    plain = np.ascontiguousarray(layer, f">u{layer.itemsize}").view(np.uint8)
    rows = np.empty((height, 1 + plain.shape[1]), np.uint8)
    rows[:, 0], rows[0, 1:] = _LESS_THE_ROW_ABOVE, plain[0]
    np.subtract(plain[1:], plain[:-1], out=rows[1:, 1:])
    header = struct.pack(">IIB4x", width, height, 8 * layer.itemsize)
    chunks = (b"IHDR" + header, b"IDAT" + isal_zlib.compress(rows.data, 1), b"IEND")
    return _PNG_SIGNATURE + b"".join(
        struct.pack(">I", len(one) - 4) + one + struct.pack(">I", isal_zlib.crc32(one))
        for one in chunks
    )


def decode_image(data: bytes) -> Ints | None:
    """An RGB picture or a one-channel layer; None if the bytes are not a whole image."""
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    # Decoders fill in a JPEG that was cut short, so look for its end marker.
    if not data or (data.startswith(b"\xff\xd8") and not data.endswith(b"\xff\xd9")):
        return None
    image = cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
    if image is None:
        return None
    return np.ascontiguousarray(image[..., 2::-1] if image.ndim == 3 else image)
