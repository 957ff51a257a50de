"""What each risky driver has done lately, and what became of their messages."""

from collections import deque
from dataclasses import dataclass, field

import numpy as np

from v2x_nodes.core.arrays import Ints
from v2x_nodes.scenario.behaviours import BEHAVIOURS, behaviour_names
from v2x_nodes.scenario.clock import steps_in
from v2x_nodes.traffic.state import Traffic
from v2x_nodes.vehicles.services.messages import Outbox, Receptions, Service

MEMORY_STEPS = steps_in(6)  # For so long, a behaviour or a message belongs to an incident.


@dataclass
class Lapse:
    """An unbroken time in which a driver shows one behaviour or more."""

    began_step: int
    last_step: int
    shown_step: dict[str, int] = field(default_factory=dict)  # The last, by behaviour
    detected_step: int | None = None
    # The step of each of its messages, and who decoded it
    messages: deque[tuple[int, Ints]] = field(
        default_factory=lambda: deque(maxlen=10 * MEMORY_STEPS)
    )

    def behaviours(self, step: int) -> str:
        recent = {name for name, last in self.shown_step.items() if last + MEMORY_STEPS > step}
        return " ".join(name for name in BEHAVIOURS if name in recent)

    def fates(self, receiver: int, step: int) -> tuple[list[int], list[int]]:
        """Return the steps of the messages before `step` that a receiver decoded, and lost."""
        recent = [(sent, by) for sent, by in self.messages if step - MEMORY_STEPS <= sent < step]
        heard = {sent for sent, by in recent if receiver in by}
        return sorted(heard), sorted({sent for sent, _ in recent} - heard)


def follow_lapses(
    lapses: dict[int, Lapse], traffic: Traffic, outbox: Outbox, got: Receptions
) -> dict[int, Lapse]:
    """Return the lapses that are on or just over after this step, by vehicle number."""
    step = traffic.step
    lapses = {n: lapse for n, lapse in lapses.items() if lapse.last_step + MEMORY_STEPS > step}
    for row in np.flatnonzero(traffic.behaviours):
        lapse = lapses.get(number := int(traffic.vehicle[row]))
        if lapse is None or lapse.last_step + 1 < step:
            lapse = lapses[number] = Lapse(step, step, lapse.shown_step.copy() if lapse else {})
        lapse.last_step = step
        lapse.shown_step |= dict.fromkeys(behaviour_names(int(traffic.behaviours[row])), step)
    if not lapses:
        return lapses
    for number in lapses.keys() & outbox.vehicle[outbox.behaviours != 0].tolist():
        if lapses[number].detected_step is None:
            lapses[number].detected_step = step
    is_safety = got.beacons.service != Service.USER_DATA
    for beacon in np.flatnonzero(is_safety & np.isin(got.beacons.sender, list(lapses))).tolist():
        first, end = got.beacon.searchsorted([beacon, beacon + 1])
        message = int(got.beacons.step[beacon]), got.receiver[first:end].copy()
        lapses[int(got.beacons.sender[beacon])].messages.append(message)
    return lapses
