"""The radio among parked vehicles, with the packets and the choices that a test writes."""

import dataclasses
from types import SimpleNamespace

import numpy as np

from support import parked
from v2x_nodes.agents.block_size import BlockSizes
from v2x_nodes.radio.channel import Channel
from v2x_nodes.radio.contract import WAIT, Allocations, Stations
from v2x_nodes.scenario.behaviours import risk_classes
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.sim.tally import step_tally
from v2x_nodes.vehicles.fleet import Fleet
from v2x_nodes.vehicles.services.messages import Payloads
from v2x_nodes.vehicles.services.transport import Transport


def stations_of(traffic):
    return Stations(
        number=traffic.vehicle,
        x_m=traffic.x_m,
        y_m=traffic.y_m,
        yaw_rad=traffic.yaw_rad,
        height_m=traffic.height_m,
        power_dbm=np.full(len(traffic.vehicle), 23.0),
    )


def gain_matrix(links):
    gain = np.zeros((len(links.station),) * 2, np.float32)
    gain[np.repeat(range(len(gain)), np.diff(links.start)), links.receiver_row] = links.gain
    return gain


class Bench:
    """A test plays the `Allocator`. `seen` is the open question, or None once the step is over."""

    def __init__(self, places, *overrides, seed=1, base="manhattan"):
        self.scenario = load_scenario(
            base, ["v2i.uplinks=0", "safety.position_error_m=0", *overrides]
        )
        self.places = places
        self.seed = seed
        self.channel = Channel(self.scenario, seed)
        self._transport = Transport(self.scenario)
        self._sequence = 0

    def begin(self, beacons=(), payloads=(), bits=152, step=0, traffic=None):
        """`beacons` are senders' rows. A payload is (sender, partner, bits, slot)."""
        self._traffic = traffic = traffic or parked(self.places, step)
        outbox = Fleet(self.scenario, self.seed).begin_step(traffic).outbox
        rows = np.array(beacons, np.int64)
        # The true behaviours stand in for those that the car would detect.
        known = {"behaviours": traffic.behaviours, "risk_class": risk_classes(traffic.behaviours)}
        outbox.beacons = dataclasses.replace(outbox.beacons, **known).take(rows)
        outbox.beacons.sequence = self._sequence + np.arange(len(rows))
        self._sequence += len(rows)
        outbox.beacon_data_end = 0 * rows
        outbox.beacon_bits = outbox.beacon_bits[: len(rows)]
        outbox.beacon_slot = np.full(len(rows), traffic.step * self.scenario.radio.slots_per_step)
        sender, partner, size, slot = np.array(payloads, np.int64).reshape(-1, 4).T
        outbox.payloads = Payloads(sender, partner, np.zeros_like(sender), size, slot)
        sizes = BlockSizes(traffic.step, traffic.vehicle, np.full(len(traffic.vehicle), bits))
        self._questions = self.channel.run_step(
            traffic.step, stations_of(traffic), self._transport.packets(outbox, sizes)
        )
        self.seen = next(self._questions)

    def answer(self, allocations):
        try:
            self.seen = self._questions.send(allocations)
        except StopIteration as end:
            self.seen = None
            self._results = end.value

    def slot(self, choices):
        """`choices` gives a vehicle's (sub-channel, dBm). All others wait."""
        seen = self.seen
        picks = [choices.get(vehicle, (WAIT, 0)) for vehicle in seen.vehicle]
        subchannel, power_dbm = np.array(picks, float).reshape(-1, 2).T
        self.answer(Allocations(seen.slot, subchannel.astype(np.int64), power_dbm))
        return seen, self.channel.access.outcomes

    def wait_for_pending(self):
        while not len(self.seen):
            self.slot({})

    def finish(self, choices=None):
        """Repeat the choices to the end of the step."""
        while self.seen is not None:
            self.slot(choices or {})
        results, traffic = self._results, self._traffic
        return SimpleNamespace(
            tally=step_tally(results.tally, len(traffic.vehicle)),
            feedback=results.feedback,
            measurements=results.measurements,
            receptions=self._transport.receptions(traffic.step, results.deliveries),
        )
