"""802.11p among parked stations, with the received powers and the frames that a test writes."""

import contextlib
from typing import NamedTuple

import numpy as np

from bench import stations_of
from support import parked
from v2x_nodes.radio.access.base import RadioStep
from v2x_nodes.radio.access.dsrc.radio import Dsrc
from v2x_nodes.radio.contract import GROUP, Packets
from v2x_nodes.radio.packets import ENDINGS
from v2x_nodes.radio.propagation.gains import Propagation
from v2x_nodes.radio.queue import TransmitQueue
from v2x_nodes.radio.tally import FATES, RADIO_TALLY, fate_of
from v2x_nodes.scenario.loading import load_scenario

# Without fading, and with a frame of 300 bytes, which takes 448 µs and needs an SINR of 10 dB
PLAIN = ("dsrc={overhead_bytes: 0, congestion_control: none}", "radio.bler_table=dsrc_highway")


class Frame(NamedTuple):
    station: int
    release_us: int
    priority: int = 5
    bytes: int = 300
    life_ms: int = 100
    is_alert: bool = False


class FrameBench(Dsrc):
    """`power_dbm` has what each station (row) puts at each other, or one value for all.

    Attributes:
        starts: When each frame began, by its place in the list.
        fates: What became of each frame at each other station.
        endings: Why each frame's sender stopped.
        cbrs: Each step's, by station.
    """

    def __init__(self, stations, power_dbm, frames, *overrides, steps=1, seed=1):
        scenario = load_scenario("manhattan_dsrc", [*PLAIN, *overrides])
        super().__init__(scenario, seed)
        self._wanted = frames
        self.starts, self.fates, self.endings, self.cbrs = {}, {}, {}, []
        places = stations_of(parked([(0, row / 2) for row in range(stations)]))
        gain = 10 ** ((np.broadcast_to(power_dbm, (stations, stations)) - 23) / 10)
        propagation = Propagation(scenario, seed)
        sharp = np.full_like(self.curves.needed_sinrs, 10)
        queue = TransmitQueue(scenario, seed, self.curves._replace(needed_sinrs=sharp))
        for step in range(steps):
            links = propagation.update(places, step)
            links.gain[:] = gain.ravel()
            queue.admit(self._packets(step), links, 100 * step)
            self._run(RadioStep(step, places, links, queue, np.zeros(1, RADIO_TALLY), None))

    def _frames(self, packets):
        frames = super()._frames(packets)
        frames["release_us"] = [self._wanted[index].release_us for index in packets["content"]]
        return frames

    def _packets(self, step):
        rows = [
            {
                "content": index,
                "source": frame.station,
                "destination": GROUP,
                "priority": frame.priority,
                "is_alert": frame.is_alert,
                "bits": 8 * frame.bytes,
                "release_slot": frame.release_us // 1000,
                "deadline_slot": frame.release_us // 1000 + frame.life_ms,
            }
            for index, frame in enumerate(self._wanted)
            if frame.release_us // 100_000 == step
        ]
        return Packets(
            **{
                name: np.array([row.get(name, 0) for row in rows], column.dtype)
                for name, column in vars(Packets.empty()).items()
            }
        )

    def _run(self, step):
        with contextlib.suppress(StopIteration):
            next(self.run(step))
        self.cbrs.append(self._stations["last_cbr"].copy())
        packets, receivers = step.queue.packets, step.queue.receivers
        self.endings |= {int(one["content"]): ENDINGS[one["ending"]] for one in packets}
        for sent in self._ended:
            packet = packets.view(np.recarray)[sent["packet"]]
            self.starts[int(packet.content)] = int(sent["start_us"])
            self.fates[int(packet.content)] = {
                int(receivers.station[i]): FATES[fate_of.py_func(packet, receivers, i)]
                for i in range(packet.first_receiver, packet.end_receiver)
            }
