"""Plain data as compressed JSON, for what a large project holds much of and seldom reads."""

import json
import zlib
from typing import Any


def packed(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), 1)


def unpacked(data: bytes) -> Any:
    return json.loads(zlib.decompress(data))
