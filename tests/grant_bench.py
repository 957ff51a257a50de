"""The sidelink among parked stations, with flows and grants that a test writes."""

import contextlib
import itertools
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from bench import stations_of
from support import parked
from v2x_nodes.agents.sps import Sps
from v2x_nodes.radio.channel import Channel
from v2x_nodes.radio.contract import GROUP, Packets
from v2x_nodes.scenario.loading import load_scenario


class Sent(NamedTuple):
    slot: int
    subchannel: int
    period_slots: int
    next_slots: int
    next_subchannel: int
    width: int
    flow: int


class GrantBench:
    """`sps` answers every request for which the test has fixed no resources.

    Attributes:
        sent: Each station's transmissions.
        asked: Each station's requests, as the batch and the row in it.
    """

    def __init__(self, *overrides, stations=2, seed=1, base="manhattan_nr"):
        self.scenario = load_scenario(base, ["radio.subchannels=2", "tbs=fixed", *overrides])
        self._stations = stations_of(parked([(0, 20 * row) for row in range(stations)]))
        self._channel = Channel(self.scenario, seed, by_grants=True)
        self._sps = Sps(self.scenario, seed)
        self._flows = []
        self._fixed = {}
        self.sent = defaultdict(list)
        self.asked = defaultdict(list)

    def add_flow(self, station, first_slot=0, *, fixed=(), widths=(1,), packets=None, **fields):
        """`fixed` has each (slot, sub-channel) of its first grant. Packets cycle `widths`."""
        fields = {"flow": 0, "priority": 4, "period_slots": 100} | fields
        fields.setdefault("max_attempts", max(len(fixed), 1))
        slots = itertools.islice(
            itertools.count(first_slot, fields["period_slots"] or 100), packets
        )
        for slot, width in zip(itertools.islice(slots, 200), itertools.cycle(widths)):
            bits = self.scenario.pool.blocks_bits[0][width - 1]
            self._flows.append({"source": station, "release_slot": slot, "bits": bits, **fields})
        if fixed:
            self._fixed[station, fields["flow"]] = fixed
        return self

    def run(self, steps):
        for step in range(steps):
            questions = self._channel.run_step(step, self._stations, self._packets(step), self)
            with contextlib.suppress(StopIteration):
                requests = next(questions)
                while True:
                    requests = questions.send(self._select(requests))
        return self

    def note_slot(self, medium, on_air, slot):
        """The channel takes the bench for a tracer."""
        for sent in on_air.transmissions:
            fields = (int(sent[name]) for name in Sent._fields[1:-1])
            flow = int(medium.packets[sent["packet"]]["flow"])
            self.sent[sent["row"]].append(Sent(slot, *fields, flow))

    def conclude(self, *_):
        pass

    def _packets(self, step):
        released = [one for one in self._flows if one["release_slot"] // 100 == step]
        columns = {
            name: np.array([one.get(name, 0) for one in released], column.dtype)
            for name, column in vars(Packets.empty()).items()
        }
        columns["destination"][:] = GROUP
        columns["deadline_slot"] = columns["release_slot"] + 100
        return Packets(**columns)

    def _select(self, requests):
        cost = np.where(requests.candidates, self._sps.uniform(requests), np.inf)
        for row, flow in enumerate(zip(requests.vehicle, requests.flow, strict=True)):
            self.asked[flow[0]].append((requests, row))
            if fixed := self._fixed.pop(flow, None):
                cost[row] = np.inf
                for slot, subchannel in fixed:
                    cost[row, slot - requests.first_slot[row], subchannel] = 0
        return self._sps.cheapest(requests, cost)
