"""All stations' 802.11p radios. A frame may span the end of a step."""

from collections.abc import Generator

import numpy as np

from v2x_nodes.core import draws
from v2x_nodes.core.arrays import Floats, carried_over, joined_records, records, rows_of
from v2x_nodes.core.draws import Stream
from v2x_nodes.radio.access.base import Access, Load, RadioStep
from v2x_nodes.radio.access.curves import error_curves
from v2x_nodes.radio.access.dsrc import congestion
from v2x_nodes.radio.access.dsrc.edca import CATEGORY_OF_PRIORITY, VOICE, airtime_us
from v2x_nodes.radio.access.dsrc.events import run_events
from v2x_nodes.radio.access.dsrc.reports import Reports
from v2x_nodes.radio.access.dsrc.state import (
    FRAME,
    NONE,
    SENT,
    STATION,
    Band,
    Frames,
    Rules,
    SentFrames,
    new_station,
)
from v2x_nodes.radio.contract import GROUPCAST_FLOWS, Answer, Feedback, Question
from v2x_nodes.radio.packets import NEVER, QueuedPackets
from v2x_nodes.radio.propagation.links import from_db
from v2x_nodes.scenario.clock import STEP_MS
from v2x_nodes.scenario.dsrc import ACCESS_CATEGORIES, CONGESTION_CONTROLS
from v2x_nodes.scenario.settings import Scenario

STEP_US = 1000 * STEP_MS


class Dsrc(Access):
    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.curves = error_curves(scenario)
        self._settings = settings = scenario.dsrc
        self._release_key = draws.key_of(seed, Stream.RELEASE)
        self._reports = Reports(scenario.radio.slots_per_step)
        self._rules = Rules(
            slot_us=round(1000 * scenario.radio.slot_ms),
            congestion_control=CONGESTION_CONTROLS.index(settings.congestion_control),
            backoff_key=draws.key_of(seed, Stream.BACKOFF),
            fading_key=draws.key_of(seed, Stream.FADING),
            fades=not self.curves.hold_fading,
            interference=scenario.radio.interference,
            noise_mw=float(from_db(scenario.pool.noise_dbm)),
            busy_mw=float(from_db(settings.busy_dbm)),
            energy_mw=float(from_db(settings.energy_dbm)),
            sensitivity_mw=float(from_db(settings.sensitivity_dbm)),
            preamble_sinr=float(from_db(settings.preamble_sinr_db)),
            capture_sinr=np.inf
            if settings.capture_db is None
            else float(from_db(settings.capture_db)),
        )
        self._stations = np.zeros(0, STATION)
        self._ended = np.zeros(0, SENT)  # In the last step

    def run(self, step: RadioStep) -> Generator[Question, Answer, Load]:
        yield from ()  # No policy is asked.
        self._follow_stations(step)
        packets = step.queue.packets
        band = Band(
            rules=self._rules,
            stations=self._stations,
            links=step.links,
            arriving_mw=np.empty_like(step.links.gain),
            contenders=np.empty(len(self._stations), np.int64),
            packets=packets,
            frames=self._frames(packets),
            receivers=step.queue.receivers,
        )
        end_us = (step.number + 1) * STEP_US
        earlier, self._ended = self._ended, run_events(band, end_us - STEP_US, end_us)
        if step.tracer:
            from v2x_nodes.radio.access.dsrc.trace import attempts_of

            around = joined_records(earlier, self._ended, self._on_air(step))
            around = around.compress(rows_of(around["station"], step.links.station) >= 0)
            step.tracer.add(attempts_of(band, self._ended, around, step.tracer.scope))
        cbr = self._busy_ratios(end_us)
        congestion.update(self._rules.congestion_control, self._stations, cbr, step.number)
        return self._counted(step, cbr)

    def feedback(self, step: RadioStep) -> Feedback:
        sent = step.queue.packets.take(np.sort(self._ended["packet"]))
        reporting = sent.compress(sent["is_safety"] & self._settings.reports)
        return self._reports.feedback(
            step.number, step.links.station, reporting, step.queue.receivers
        )

    def _follow_stations(self, step: RadioStep) -> None:
        """The frame of a station that has left ends at once, and reaches nobody."""
        links, packets = step.links, step.queue.packets
        newcomer = new_station(congestion.FIRST_DUTY_CYCLE)
        self._stations = stations = carried_over(self._stations, links.row_before, newcomer)
        stations["locked"] = carried_over(links.row_now, stations["locked"], NONE)
        stations["power_mw"] = from_db(step.stations.power_dbm)
        on_air = np.flatnonzero((packets["attempts"] > 0) & (packets["sent_slot"] == NEVER))
        stations["packet"][packets["source_row"][on_air]] = on_air

    def _frames(self, packets: QueuedPackets) -> Frames:
        """A packet comes at a random instant of its slot, so that slots align no two senders."""
        slot_us = self._rules.slot_us
        sender = GROUPCAST_FLOWS * packets["source"] + packets["flow"]
        offset_us = draws.below(
            slot_us, self._release_key, draws.pair(packets["release_slot"], sender)
        )
        packets["release_offset_us"] = offset_us
        bits = packets["bits"] + 8 * self._settings.overhead_bytes + self._reports.bits(packets)
        category = np.where(packets["is_alert"], VOICE, CATEGORY_OF_PRIORITY[packets["priority"]])
        if self._settings.access_category != "auto":
            category[:] = ACCESS_CATEGORIES.index(self._settings.access_category)
        return records(
            FRAME,
            len(packets),
            release_us=packets["release_slot"] * slot_us + offset_us,
            airtime_us=airtime_us(bits, self._settings.rate_mbps, self._settings.whole_symbols),
            category=category,
        )

    def _on_air(self, step: RadioStep) -> SentFrames:
        rows = np.flatnonzero(self._stations["is_sending"])
        columns = {name: self._stations[name][rows] for name in ("start_us", "end_us", "power_mw")}
        return records(SENT, len(rows), station=step.links.station[rows], **columns)

    def _busy_ratios(self, end_us: int) -> Floats:
        """End a step's measure, and begin the next."""
        stations = self._stations
        open_us = np.where(stations["is_loaded"], end_us - stations["loaded_since_us"], 0)
        cbr = (stations["loaded_us"] + open_us) / STEP_US
        stations["loaded_us"] = 0
        stations["loaded_since_us"] = end_us
        return cbr

    def _counted(self, step: RadioStep, cbr: Floats) -> Load:
        ended, tally, slot_us = self._ended, step.tally, self._rules.slot_us
        slots = STEP_US // slot_us
        tally["transmissions"] = len(ended)
        tally["power_mw"] = ended["power_mw"].sum()
        tally["occupied"] = (ended["end_us"] - ended["start_us"]).sum() / slot_us
        tally["offered"] = tally["sensed"] = len(cbr) * slots
        tally["busy"] = cbr.sum() * slots
        usage = np.bincount((ended["end_us"] - 1) // slot_us % slots, minlength=slots)
        return Load(cbr, usage[:, None])
