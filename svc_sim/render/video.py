"""Frames as an MP4."""

import tempfile
from collections.abc import Iterable
from pathlib import Path

import cv2
import numpy as np

from roomsight.errors import MachineError

FRAMES_PER_SECOND = 4


def encode_mp4(jpegs: Iterable[bytes], width: int, height: int) -> bytes:
    """MPEG-4 part 2, which OpenCV's own wheels can write and video loaders all read."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "clip.mp4"
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        writer = cv2.VideoWriter(str(path), codec, FRAMES_PER_SECOND, (width, height))
        if not writer.isOpened():
            raise MachineError("this build of OpenCV cannot write MP4; install its wheel from PyPI")
        for jpeg in jpegs:
            frame = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            assert frame is not None
            writer.write(frame)
        writer.release()
        return path.read_bytes()
