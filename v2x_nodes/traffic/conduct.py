"""What each risky behaviour does to a vehicle in SUMO, and how the driver recovers."""

from collections.abc import Callable
from functools import partial

from v2x_nodes.scenario.clock import STEP_S
from v2x_nodes.scenario.settings import DriverSettings
from v2x_nodes.traffic.sumo_process import Sumo

Recover = Callable[[], None]

# Keep a safe gap and the limits on acceleration, but drop right of way and braking for red.
SPEED_MODE_WITHOUT_SIGNALS = 0b00111


def speeding(sumo: Sumo, name: str, settings: DriverSettings) -> Recover:
    """The driver aims at a multiple of the speed limit."""
    recover = partial(sumo.vehicle.setSpeedFactor, name, sumo.vehicle.getSpeedFactor(name))
    sumo.vehicle.setSpeedFactor(name, settings.speeding_factor)
    return recover


def distracted(sumo: Sumo, name: str, settings: DriverSettings) -> Recover:
    """The driver looks at the road only now and then, and holds the pedals still in between."""
    sumo.vehicle.setActionStepLength(name, settings.distracted_glance_s)
    return partial(sumo.vehicle.setActionStepLength, name, STEP_S)


def ignoring_signals(sumo: Sumo, name: str, settings: DriverSettings) -> Recover:
    """The driver neither stops at red nor gives way."""
    recover = partial(sumo.vehicle.setSpeedMode, name, sumo.vehicle.getSpeedMode(name))
    sumo.vehicle.setSpeedMode(name, SPEED_MODE_WITHOUT_SIGNALS)
    return recover


CONDUCT = {begin.__name__: begin for begin in (speeding, distracted, ignoring_signals)}
