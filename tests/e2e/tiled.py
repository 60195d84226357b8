"""Writes small maps in Tiled's formats."""

import base64
import gzip
import json
import struct
import zlib

FLIP_X, FLIP_Y, DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def zstd_stored(data):
    """One frame with one block, not compressed."""
    return (b"\x28\xb5\x2f\xfd\xa0" + struct.pack("<I", len(data))
            + struct.pack("<I", len(data) << 3 | 1)[:3] + data)


COMPRESSIONS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstd_stored}


def packed(cells, compression=""):
    data = struct.pack(f"<{len(cells)}I", *cells)
    return base64.b64encode(COMPRESSIONS[compression](data)).decode()


def element(tag, inner="", **attributes):
    listed = "".join(f' {key.rstrip("_")}="{value}"' for key, value in attributes.items())
    return f"<{tag}{listed}>\n{inner}</{tag}>\n"


def tileset(inner="", size=4, image="tiles.png", trans=None, **attributes):
    picture = element("image", source=image, **({"trans": trans} if trans else {}))
    return element("tileset", picture + inner,
                   **{"firstgid": 1, "tilewidth": size, "tileheight": size} | attributes)


def layer(cells, name="Walls", **attributes):
    return element("layer", element("data", ",".join(map(str, cells)), encoding="csv"), name=name,
                   **attributes)


def sizes(width, height, size):
    return {"orientation": "orthogonal", "width": width, "height": height, "tilewidth": size,
            "tileheight": size}


def tmx(inner, width=3, height=2, size=4, **attributes):
    return element("map", inner, **sizes(width, height, size) | attributes).encode()


def tmj(width=3, height=2, size=4, **keys):
    return json.dumps(sizes(width, height, size) | keys, indent=1).encode()
