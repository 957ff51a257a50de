"""Derive a resource pool from its settings, and refuse one that the standards forbid."""

import functools
import math
from dataclasses import dataclass

from v2x_nodes.scenario import dsrc, nr
from v2x_nodes.scenario.messages import MessageSettings
from v2x_nodes.scenario.patterns import PATTERNS
from v2x_nodes.scenario.radio import SMALLEST_BLOCK_BITS, RadioSettings, SidelinkSettings

THERMAL_DBM_PER_HZ = -174
LTE_CARRIER_PRBS = {10: 50, 20: 100}
LTE_CONTROL_PRBS = 2
LTE_DATA_ELEMENTS = 12 * 9  # In a PRB
LTE_CRC_BITS = 24
ETSI_BYTES = 355  # The most that one of our CAMs or DENMs takes, with all headers and security


@dataclass(frozen=True)
class Pool:
    """The block sizes, noise and numerology of a resource pool.

    Args:
        blocks_bits: For each arm, the bits that 1, 2, … sub-channels hold.
        width: The sub-channels taken by a message that has no set size.
        noise_dbm: The noise power in one sub-channel.
        signal_loss_db: Taken off every received power. The DQN paper applies the noise figure in
            this way, whereas a sidelink adds it to the noise.
        nominal_subchannel_mhz: The bandwidth by which a Q-network's features scale a packet's size.
        subchannel_prbs: The PRBs of one sub-channel, or 0 on the shared pool.
        carrier_prbs: The PRBs of the carrier, or 0 on the shared pool.
        spacing_khz: The sub-carrier spacing, or 0 on the shared pool.
        mcs: Each arm's MCS, where the blocks follow from that.
        frame_bits: On 802.11p, the largest message. Each goes at its own size, whatever its arm.
    """

    blocks_bits: tuple[tuple[int, ...], ...]
    width: int
    noise_dbm: float
    signal_loss_db: float = 0
    nominal_subchannel_mhz: float = 1.5
    subchannel_prbs: int = 0
    carrier_prbs: int = 0
    spacing_khz: int = 0
    mcs: tuple[int, ...] = ()
    frame_bits: int = 0

    @property
    def sizes_bits(self) -> tuple[int, ...]:
        """The arms that a block-size policy chooses from."""
        return tuple(blocks[self.width - 1] for blocks in self.blocks_bits)

    @property
    def largest_bits(self) -> int:
        return self.frame_bits or self.blocks_bits[-1][-1]


@functools.cache
def pool_of(radio: RadioSettings, sidelink: SidelinkSettings, messages: MessageSettings) -> Pool:
    if radio.duplex == "full" and radio.pool != "shared":
        raise ValueError(f"radio.duplex: full does not apply with radio.pool: {radio.pool}")
    make = {"shared": _shared_pool, "nr": _nr_pool, "lte": _lte_pool, "dsrc": _dsrc_pool}
    pool = make[radio.pool](radio, sidelink, messages)
    size = ETSI_BYTES if messages.etsi else max(messages.traffic_pattern.sizes_bytes)
    if 8 * size > pool.largest_bits:
        key = "etsi" if messages.etsi else "pattern" if messages.vary_in_size else "bytes"
        raise ValueError(
            f"messages.{key}: {size} bytes fit no block; the largest holds "
            f"{pool.largest_bits // 8}, and a message is never split"
        )
    return pool


def _shared_pool(radio: RadioSettings, _: SidelinkSettings, messages: MessageSettings) -> Pool:
    """Where sizes vary, the largest block also spans several sub-channels, at its code rate."""
    widths = range(1, radio.subchannels + 1 if messages.vary_in_size else 2)
    *smaller, largest = messages.sizes_bits
    return Pool(
        blocks_bits=(
            *((bits,) * len(widths) for bits in smaller),
            tuple(largest * width for width in widths),
        ),
        width=1,
        noise_dbm=radio.noise_dbm,
        signal_loss_db=radio.noise_figure_db,
        nominal_subchannel_mhz=radio.subchannel_mhz,
    )


def _dsrc_pool(radio: RadioSettings, _: SidelinkSettings, messages: MessageSettings) -> Pool:
    if radio.subchannels != 1:
        raise ValueError("radio.subchannels: 802.11p has one channel, so it must be 1")
    if not messages.have_set_sizes and messages.sizes_bits[-1] > 8 * dsrc.MOST_MESSAGE_BYTES:
        raise ValueError(f"messages.sizes_bits: a frame holds {8 * dsrc.MOST_MESSAGE_BYTES} bits")
    return Pool(
        blocks_bits=tuple((bits,) for bits in messages.sizes_bits),
        width=1,
        noise_dbm=THERMAL_DBM_PER_HZ + 10 * math.log10(dsrc.BANDWIDTH_HZ) + radio.noise_figure_db,
        frame_bits=8 * dsrc.MOST_MESSAGE_BYTES,
    )


def _nr_pool(radio: RadioSettings, sidelink: SidelinkSettings, messages: MessageSettings) -> Pool:
    if radio.slot_ms > 1:
        raise ValueError("radio.slot_ms: NR has slots of 1, 0.5 or 0.25 ms")
    spacing_khz = round(15 / radio.slot_ms)
    prbs = sidelink.subchannel_prbs
    carrier_prbs = nr.CARRIER_PRBS[spacing_khz][sidelink.bandwidth_mhz]
    if radio.subchannels * prbs > carrier_prbs:
        raise ValueError(
            f"radio.subchannels: {radio.subchannels} of {prbs} PRBs do not fit the {carrier_prbs} "
            f"PRBs of {sidelink.bandwidth_mhz} MHz at {spacing_khz} kHz; "
            f"at most {carrier_prbs // prbs} do"
        )
    if sidelink.width > radio.subchannels:
        raise ValueError(f"sidelink.width: the pool has only {radio.subchannels} sub-channels")
    blocks_bits = tuple(
        tuple(
            nr.transport_block_bits(width * prbs, mcs, psfch=messages.harq != "blind")
            for width in range(1, radio.subchannels + 1)
        )
        for mcs in sidelink.mcs
    )
    pool = Pool(
        blocks_bits,
        sidelink.width,
        _noise_dbm(radio, prbs, spacing_khz),
        subchannel_prbs=prbs,
        carrier_prbs=carrier_prbs,
        spacing_khz=spacing_khz,
        mcs=sidelink.mcs,
    )
    sizes = pool.sizes_bits
    if sizes[0] < SMALLEST_BLOCK_BITS and not messages.have_set_sizes:
        raise ValueError(
            f"sidelink.mcs: a safety message needs {SMALLEST_BLOCK_BITS} bits, and MCS "
            f"{sidelink.mcs[0]} holds {sizes[0]}; raise it or sidelink.width"
        )
    if list(sizes) != sorted(set(sizes)):
        raise ValueError(f"sidelink.mcs: their blocks must ascend, and they are {list(sizes)} bits")
    return pool


def _lte_pool(radio: RadioSettings, sidelink: SidelinkSettings, messages: MessageSettings) -> Pool:
    if radio.slot_ms != 1:
        raise ValueError("radio.slot_ms: LTE has subframes of 1 ms")
    if sidelink.bandwidth_mhz not in LTE_CARRIER_PRBS:
        raise ValueError("sidelink.bandwidth_mhz: LTE has 10 or 20")
    if messages.harq != "blind":
        raise ValueError("messages.harq: LTE has no feedback, so it must be blind")
    if max(messages.attempts) > 2:
        raise ValueError("messages.attempts: LTE sends a block at most twice")
    if short := {period for period in messages.periods_ms if period < 100} - {20, 50}:
        key = "pattern" if messages.pattern in PATTERNS else "rate_hz"
        raise ValueError(f"messages.{key}: LTE has no period of {min(short)} ms")
    carrier_prbs = LTE_CARRIER_PRBS[sidelink.bandwidth_mhz]
    if (prbs := carrier_prbs // radio.subchannels) < 5:
        raise ValueError(f"radio.subchannels: at most {carrier_prbs // 5} fit, of 5 PRBs each")
    pool = functools.partial(Pool, subchannel_prbs=prbs, carrier_prbs=carrier_prbs, spacing_khz=15)
    if messages.vary_in_size:
        if nr.MCS[sidelink.mcs[-1]].bits_per_symbol > 4:
            raise ValueError("sidelink.mcs: LTE has no 64QAM, so the highest is 16")
        widths = range(1, radio.subchannels + 1)
        blocks_bits = tuple(
            tuple(_lte_block_bits(width * prbs, mcs) for width in widths) for mcs in sidelink.mcs
        )
        return pool(blocks_bits, 1, _noise_dbm(radio, prbs, 15), mcs=sidelink.mcs)
    if (width := math.ceil((messages.prbs + LTE_CONTROL_PRBS) / prbs)) > radio.subchannels:
        raise ValueError(f"messages.prbs: {messages.prbs} and 2 for control do not fit the pool")
    blocks_bits = tuple((*[0] * (width - 1), bits) for bits in messages.sizes_bits)
    return pool(blocks_bits, width, _noise_dbm(radio, messages.prbs / width, 15))


def _lte_block_bits(prbs: int, mcs: int) -> int:
    """LTE's DFT takes only a number of data PRBs whose prime factors are 2, 3 and 5."""
    data_prbs = max(count for count in range(1, prbs - LTE_CONTROL_PRBS + 1) if 30**7 % count == 0)
    order, rate = nr.MCS[mcs]
    return int(LTE_DATA_ELEMENTS * data_prbs * order * rate) - LTE_CRC_BITS


def _noise_dbm(radio: RadioSettings, prbs: float, spacing_khz: int) -> float:
    return THERMAL_DBM_PER_HZ + 10 * math.log10(12e3 * spacing_khz * prbs) + radio.noise_figure_db
