"""The sums from which the radio's KPIs follow. Those of steps and of episodes simply add up."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from v2x_nodes.core.arrays import Layout
from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.contract import GROUP, MOST_SERVICES, PRIORITIES
from v2x_nodes.radio.packets import DEPARTED, NEVER, QueuedPackets, Receivers, receivers_of
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.radio import MAX_PRR_RANGE_M

BAND_M = 10.0
BANDS = round(MAX_PRR_RANGE_M / BAND_M)
# The centres of the bins of inter-reception time and age. The last bin has no end.
TIME_BINS_MS = np.r_[0:1000:10, 1000:10_000:100, 10_000:100_001:1000]

# What became of a groupcast at one receiver
FATES = ("decoded", "unsent", "half_duplex", "weak_signal", "interference")
DECODED, UNSENT, HALF_DUPLEX, WEAK_SIGNAL, INTERFERENCE = range(len(FATES))
LOSSES = {name: fate for fate, name in enumerate(FATES) if fate != DECODED}

RADIO_TALLY = np.dtype(
    [
        ("radio_steps", "f8"),
        ("transmissions", "f8"),
        ("power_mw", "f8"),
        ("v2i_bits", "f8"),
        ("v2v_bits", "f8"),
        ("offered", "f8"),  # These four are sub-channel slots, summed over the stations.
        ("occupied", "f8"),
        ("sensed", "f8"),
        ("busy", "f8"),
        ("payloads_due", "f8"),
        ("payloads_delivered", "f8"),
        ("payload_energy_mj", "f8"),
        # Of all packets, by service
        ("service_packets", "f8", MOST_SERVICES),
        ("service_bits", "f8", MOST_SERVICES),
        ("service_unsent", "f8", MOST_SERVICES),
        ("service_attempts", "f8", MOST_SERVICES),
        ("service_addressees", "f8", MOST_SERVICES),
        ("service_decoded", "f8", MOST_SERVICES),
        ("service_latency_ms", "f8", MOST_SERVICES),
        # Of safety packets
        ("priority_fates", "f8", (PRIORITIES, len(FATES))),  # Of addressees
        ("band_fates", "f8", (BANDS, len(FATES))),  # Of all receivers
        ("safety_bits", "f8", PRIORITIES),
        ("latencies", "f8", STEP_MS + 1),  # A histogram by milliseconds, rounded up
        ("gaps", "f8", len(TIME_BINS_MS)),  # Between receptions on a link: a histogram
        ("gap_ms", "f8"),
        ("ages", "f8", len(TIME_BINS_MS)),
        ("age_ms", "f8"),
    ]
)
RadioTally = Annotated[NDArray[Any], Layout(RADIO_TALLY)]  # Of one record


@helper
def time_bin(milliseconds: float) -> int:
    """Return the index of the nearest of TIME_BINS_MS."""
    if milliseconds < 1000:
        return int(milliseconds / 10 + 0.5)
    if milliseconds < 10_000:
        return 90 + int(milliseconds / 100 + 0.5)
    return min(180 + int(milliseconds / 1000 + 0.5), len(TIME_BINS_MS) - 1)


@helper
def fate_of(packet: Any, receivers: Receivers, i: int) -> int:
    """A signal is weak if the attempts that were heard would have failed on an empty channel."""
    unheard = HALF_DUPLEX if packet.attempts else UNSENT
    undecoded = WEAK_SIGNAL if receivers.snr[i] < receivers.needed_sinr[i] else INTERFERENCE
    lost = undecoded if receivers.listened[i] else unheard
    return lost if receivers.decoded_slot[i] == NEVER else DECODED


@helper
def _count_latencies(sums: Any, packet: Any, receivers: Receivers, slot_ms: float) -> None:
    histogram = sums.latencies
    outside_ms = (packet.release_offset_us + packet.end_margin_us) / 1000
    summed_ms = 0.0
    for i in receivers_of(packet):
        if receivers.is_addressee[i] & (receivers.decoded_slot[i] != NEVER):
            slots = receivers.decoded_slot[i] + 1 - packet.release_slot
            latency_ms = slots * slot_ms - outside_ms
            summed_ms += latency_ms
            histogram[math.ceil(latency_ms)] += packet.is_safety
    sums.service_latency_ms[packet.service] += summed_ms


@helper
def _count_fates(sums: Any, packet: Any, receivers: Receivers) -> None:
    by_band = sums.band_fates
    by_priority = sums.priority_fates[packet.priority - 1]
    for i in receivers_of(packet):
        if receivers.decoded_slot[i] != DEPARTED:
            fate = np.uint64(fate_of(packet, receivers, i))
            # A band holds its far edge, so that the very end of the range begins no further one.
            band = min(int(receivers.distance_m[i] * ((1 - 1e-12) / BAND_M)), BANDS - 1)
            by_band[np.uint64(band), fate] += 1
            by_priority[fate] += receivers.is_addressee[i]


@kernel
def count_due(tally: RadioTally, due: QueuedPackets, receivers: Receivers, slot_ms: float) -> None:
    """Add the packets that have reached their deadline. Counting none earlier avoids a bias."""
    receivers = borrowed(receivers)
    sums = tally[0]
    for packet in due:
        decoded = packet.addressees - packet.missing
        sums.service_packets[packet.service] += 1
        sums.service_bits[packet.service] += packet.bits
        sums.service_unsent[packet.service] += packet.sent_slot == NEVER
        sums.service_attempts[packet.service] += packet.attempts
        sums.service_addressees[packet.service] += packet.addressees
        sums.service_decoded[packet.service] += decoded
        _count_latencies(sums, packet, receivers, slot_ms)
        if packet.destination != GROUP:
            sums.payloads_due += 1
            sums.payloads_delivered += decoded
            sums.payload_energy_mj += packet.energy_mj
        if packet.is_safety:
            sums.safety_bits[packet.priority - 1] += packet.bits * decoded
            _count_fates(sums, packet, receivers)
