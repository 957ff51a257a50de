"""Tell from an OpenStreetMap extract's tags on which side of the road its traffic drives."""

import contextlib
import re
import xml.etree.ElementTree as ET
from collections import Counter
from pathlib import Path
from typing import Literal

Side = Literal["left", "right"]

# The ISO 3166 codes of the places that drive on the left. OpenStreetMap also has UK for GB.
_LEFT_HAND_PLACES = re.compile(
    "AG|AI|AU|BB|BD|BM|BN|BS|BT|BW|CC|CK|CX|CY|DM|FJ|FK|GB|GD|GG|GY|HK|ID|IE|IM|IN|JE|JM|JP|KE|KI|"
    "KN|KY|LC|LK|LS|MO|MS|MT|MU|MV|MW|MY|MZ|NA|NF|NP|NR|NU|NZ|PG|PK|PN|SB|SC|SG|SH|SR|SZ|TC|TH|TK|"
    "TL|TO|TT|TV|TZ|UG|UK|VC|VG|VI|WS|ZA|ZM|ZW|CN-HK|CN-MO|US-VI"
)
# Their values begin with such a code, as in GB, GB-LDS and GB:nsl_single.
_COUNTRY_KEYS = (
    "addr:country",
    "is_in:country_code",
    "ISO3166-1",
    "ISO3166-2",
    "maxspeed",
    "maxspeed:type",
    "source:maxspeed",
    "zone:maxspeed",
    "zone:traffic",
)


def tagged_side(extract: Path) -> Side | None:
    """Return the side that most elements point to, or None if there is no majority.

    One tag does not decide, because `driving_side` on a street often marks an exception, and an
    extract near a border holds the neighbour's boundary.
    """
    votes = Counter[Side | None]()
    # netconvert reads the file next, and reports any damage.
    with contextlib.suppress(ET.ParseError, ValueError, LookupError):
        for _, element in ET.iterparse(extract):
            if element.tag in ("node", "way", "relation"):
                tags = {tag.get("k", ""): tag.get("v", "") for tag in element.iter("tag")}
                votes[_side_of(tags)] += 1
                element.clear()
    if votes["left"] == votes["right"]:
        return None
    return "left" if votes["left"] > votes["right"] else "right"


def _side_of(tags: dict[str, str]) -> Side | None:
    if (side := tags.get("driving_side")) in ("left", "right"):
        return "left" if side == "left" else "right"
    for key in _COUNTRY_KEYS:
        if key in tags and re.match(r"[A-Z]{2}($|[-:])", tags[key]):
            return "left" if _LEFT_HAND_PLACES.match(tags[key]) else "right"
    return None
