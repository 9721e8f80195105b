"""What every renderer returns, and how it is stored."""

from dataclasses import dataclass
from typing import Protocol

import cv2
import numpy as np

from svc_sim.geometry.arrays import Ints
from svc_sim.geometry.camera import Camera
from svc_sim.render.world import Layers

# On depth, these are both faster than OpenCV's defaults and half the size.
_PNG_SETTINGS = [
    *(cv2.IMWRITE_PNG_COMPRESSION, 1),
    *(cv2.IMWRITE_PNG_STRATEGY, cv2.IMWRITE_PNG_STRATEGY_DEFAULT),
    *(cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_UP),
]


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
    return cv2.imencode(".png", layer, _PNG_SETTINGS)[1].tobytes()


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
