"""The settings of roadside units, and what they ask of the radio."""

import functools
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.fields import Real, Section, Whole, among, one_of
from v2x_nodes.scenario.messages import MessageBytes
from v2x_nodes.scenario.pool import Pool
from v2x_nodes.scenario.radio import Power, RadioSettings
from v2x_nodes.scenario.traffic import EgoName

MOST_UNITS = 256
# The station number of the first unit. No vehicle's reaches it, and fading tells 2²⁵ apart.
FIRST_UNIT = 10_000_000
# The settings of each message
_KEYS = {"periodic": ("rate_hz", "bytes"), "spatem": ("spatem_hz",), "mapem": ("mapem_hz",)}

Coordinate = Annotated[Real, Field(ge=-1e8, le=1e8)]
Point = Annotated[tuple[Coordinate, ...], Field(min_length=2, max_length=2)]
JunctionId = Annotated[str, Field(min_length=1, max_length=1000, coerce_numbers_to_str=True)]


class RoadsideUnit(Section):
    """Each entry of `roadside_units` is a station that stands still, and receives as vehicles do.

    See docs/roadside-units.md.
    """

    name: EgoName | None = None
    """The name of its ROS 2 node, and in the trace. With `null`, it is `rsu` and its place in the
    list, from 0.
    """
    position_m: Point | None = None
    """Where it stands, as `[x, y]` in metres. With `null`, it is the centre of its `junction`."""
    junction: JunctionId | None = None
    """The id of its junction in the SUMO network. With `null`, a SPATEM or MAPEM is that of the
    nearest junction with signals, within 50 m.
    """
    height_m: Real = Field(5, ge=1.5, le=50)
    """The height of its antenna above the road, in metres."""
    power_dbm: Power | None = None
    """The power of all its transmissions, in dBm, whichever the allocator picks. With `null`, it is
    `radio.tx_power_dbm`.
    """
    messages: tuple[Annotated[str, one_of("message", _KEYS)], ...] = ()
    """What it sends: a list of any of `periodic`, `spatem` and `mapem`. With none, it only
    receives.
    """
    bytes: MessageBytes = 300
    """The size of its `periodic` message on the air, in bytes."""
    rate_hz: Annotated[Whole, among(1, 2, 5, 10, 20, 25, 50)] = 10
    """The rate of its `periodic` message, in Hz: 1, 2, 5, 10, 20, 25 or 50. LTE does not allow
    25.
    """
    spatem_hz: Annotated[Whole, among(1, 2, 5, 10)] = 10
    """The rate of its SPATEM, which has the signals' states, in Hz: 1, 2, 5 or 10."""
    mapem_hz: Annotated[Whole, among(1, 2, 5, 10)] = 1
    """The rate of its MAPEM, which has the junction's lanes, in Hz: 1, 2, 5 or 10."""
    size_index: Annotated[Whole, Field(ge=1, le=4)] | None = None
    """Which of the pool's block sizes its messages take, in place of the choice of `tbs`. 1 is the
    most robust. With `null`, it is the last, which needs the fewest sub-channels.
    """

    @property
    def periods_ms(self) -> dict[str, int]:
        """Those of the messages that it sends."""
        rates_hz = {"periodic": self.rate_hz, "spatem": self.spatem_hz, "mapem": self.mapem_hz}
        return {name: 1000 // rate for name, rate in rates_hz.items() if name in self.messages}

    @property
    def sends_etsi(self) -> bool:
        return "spatem" in self.messages or "mapem" in self.messages

    @field_validator("messages", mode="before")
    @classmethod
    def _one_or_several(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @model_validator(mode="after")
    def _is_complete(self) -> "RoadsideUnit":
        if self.position_m is None and self.junction is None:
            raise ValueError("it needs a position_m, such as [250, 433], or a junction")
        given = self.model_fields_set
        for message in _KEYS.keys() - self.messages:
            for key in given.intersection(_KEYS[message]):
                # A stored scenario gives every key, at its default if that was not set.
                is_default = getattr(self, key) == type(self).model_fields[key].default
                if not (is_default and "messages" in given):
                    raise ValueError(f"{key}: it needs {message} among the unit's messages")
        return self


def unit_names(units: Sequence[RoadsideUnit]) -> list[str]:
    return [unit.name or f"rsu{index}" for index, unit in enumerate(units)]


def check_names(units: Sequence[RoadsideUnit], egos: Sequence[str]) -> None:
    names = unit_names(units)
    for index, name in enumerate(names):
        key = f"roadside_units.{index}.name"
        if name in names[:index]:
            raise ValueError(f"{key}: another unit is named {name} too")
        if name in egos:
            raise ValueError(f"{key}: {name} is an ego's name")
        if re.fullmatch(r"veh\d+|random", name):
            raise ValueError(f"{key}: {name} stands for a vehicle")


def check_messages(units: Sequence[RoadsideUnit], radio: RadioSettings, pool: Pool) -> None:
    """The sizes of a SPATEM and a MAPEM follow from the map, and are checked with that."""
    for index, unit in enumerate(units):
        if (unit.size_index or 0) > (arms := len(pool.sizes_bits)):
            raise ValueError(f"roadside_units.{index}.size_index: there are only {arms} sizes")
        if "periodic" not in unit.messages:
            continue
        check_size(f"roadside_units.{index}.bytes", unit.bytes, pool)
        if radio.pool == "lte" and unit.rate_hz == 25:
            raise ValueError(f"roadside_units.{index}.rate_hz: LTE has no period of 40 ms")


def check_size(what: str, size_bytes: int, pool: Pool) -> None:
    if 8 * size_bytes > pool.largest_bits:
        raise BadInput(
            f"{what}: {size_bytes} bytes fit no block; the largest holds "
            f"{pool.largest_bits // 8}, and a message is never split"
        )


@functools.cache
def with_wide_blocks(pool: Pool, subchannels: int) -> Pool:
    """Let the largest block span up to all sub-channels at its code rate, if it does not yet.

    A unit's message is larger than most beacons. The blocks that those take stay as they are.
    """
    *smaller, largest = pool.blocks_bits
    widths = range(len(largest) + 1, subchannels + 1)
    wider = tuple(largest[-1] * width // len(largest) for width in widths)
    padded = tuple(blocks + blocks[-1:] * len(widths) for blocks in smaller)
    return replace(pool, blocks_bits=(*padded, largest + wider))
