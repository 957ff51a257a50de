"""The trace's rows for frames. Each has one attempt."""

import numpy as np

from v2x_nodes.core.borrowing import borrowed
from v2x_nodes.core.kernel import helper, kernel
from v2x_nodes.radio.access.dsrc.reception import fade_sinrs, frame_key, mean_fading, mean_sinr
from v2x_nodes.radio.access.dsrc.state import Band, SentFrames
from v2x_nodes.radio.packets import receivers_of
from v2x_nodes.radio.propagation.links import link_to
from v2x_nodes.radio.tally import fate_of
from v2x_nodes.radio.trace import ATTEMPT, NOBODY, Attempts, Scope, blank_attempt, is_traced


@helper
def _strongest(band: Band, rivals: SentFrames, receiver: int) -> tuple[int, float]:
    links, rules = band.links, band.rules
    strongest, strongest_mw = NOBODY, 0.0
    for rival in rivals:
        row = np.searchsorted(links.station, rival.station)
        link = link_to(links, row, receiver)
        if link < 0:
            continue
        power_mw = rival.power_mw * links.gain[links.start[row] + link]
        if rules.fades:
            power_mw *= mean_fading(frame_key(rules, rival.start_us, rival.station), receiver)
        if power_mw > strongest_mw:
            strongest, strongest_mw = rival.station, power_mw
    return strongest, strongest_mw


@kernel
def attempts_of(band: Band, ended: SentFrames, around: SentFrames, scope: Scope) -> Attempts:
    """`around` has all frames that can overlap the ended ones.

    Where a receiver was not locked on to a frame, its SINR is that against the strongest other.
    """
    band, scope = borrowed((band, scope))
    rules, links, receivers = band.rules, band.links, band.receivers
    found = np.empty(band.packets["addressees"].sum(), ATTEMPT)
    count = 0
    for sent in ended:
        packet = band.packets[sent.packet]
        overlaps = (around["start_us"] < sent.end_us) & (around["end_us"] > sent.start_us)
        rivals = around[overlaps & (around["station"] != sent.station) & rules.interference]
        key = frame_key(rules, sent.start_us, sent.station)
        for i in receivers_of(packet):
            if not is_traced(scope, packet, receivers, i):
                continue
            row = found[count]
            count += 1
            blank_attempt(row, packet, receivers.station[i])
            row.slot, row.offset_us = divmod(sent.start_us, rules.slot_us)
            row.subchannel = 0
            row.power_mw = sent.power_mw
            row.cause = fate_of(packet, receivers, i)
            if receivers.link[i] < 0 or not receivers.listened[i]:
                continue
            row.interferer, others_mw = _strongest(band, rivals, row.receiver)
            if row.interferer != NOBODY:
                row.interferer_mw = others_mw
            mean_mw = sent.power_mw * links.gain[links.start[packet.source_row] + receivers.link[i]]
            ratios = np.empty(2, np.float32)
            ratios[0] = mean_sinr(rules, mean_mw, 0.0)
            ratios[1] = mean_sinr(rules, mean_mw, others_mw)
            if rules.fades:
                fade_sinrs(key, np.full(2, row.receiver, np.int32), ratios)
            row.snr = ratios[0]
            row.sinr = receivers.sinr[i] or ratios[1]
    return found[:count]
