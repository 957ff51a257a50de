"""The settings of the road, its drivers and their warnings."""

import math
import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, field_validator, model_validator

from v2x_nodes.scenario.agents import names_a_class
from v2x_nodes.scenario.behaviours import BEHAVIOURS
from v2x_nodes.scenario.fields import (
    Instant,
    Real,
    Seconds,
    Section,
    Share,
    Whole,
    choose,
    looks_like_path,
    one_of,
)
from v2x_nodes.scenario.file_kinds import is_trace
from v2x_nodes.scenario.grid import HIGHWAY_LANES_Y_M

STAGED_CONFLICTS = ("crossing", "rear_end", "wrong_way")
DROPS = ("drop", "highway")
SOURCES = ("grid", *DROPS, *STAGED_CONFLICTS)
MAPS = ("auto", "grid", "none")
OBSTACLES = ("auto", "buildings", "street_walls", "none")
MOST_VEHICLES = {"grid": 1000} | dict.fromkeys(STAGED_CONFLICTS, 300)
MOST_DROPPED = 10_000
# TR 37.885 6.1.2: a car's length, and the least and the mean gap between bumpers
DROPPED_LENGTH_M = 5.0
LEAST_GAP_M = 2.0
GAP_S = 2.0

Latitude = Annotated[Real, Field(ge=-85, le=85)]
Longitude = Annotated[Real, Field(ge=-180, le=180)]


def _fit_for_ros(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z](_?[A-Za-z0-9]){0,40}", name):
        raise ValueError(
            f"{name!r:.50} is not a ROS name; give a letter, and then up to 40 letters and digits, "
            "which a single _ may separate"
        )
    return name


EgoName = Annotated[str, AfterValidator(_fit_for_ros)]


class Turns(Section):
    """The shares of the three ways through a junction, which must add up to 1."""

    straight: Share = 0.5
    """The probability of going straight on at a junction, for the sources `grid` and `drop`. The
    three turn probabilities must add up to 1.
    """
    left: Share = 0.25
    """The probability of turning left at a junction, for the sources `grid` and `drop`."""
    right: Share = 0.25
    """The probability of turning right at a junction, for the sources `grid` and `drop`."""

    @model_validator(mode="after")
    def _add_up(self) -> "Turns":
        if not math.isclose(total := self.straight + self.left + self.right, 1, abs_tol=0.011):
            raise ValueError(f"the shares add up to {total:g}, not to 1")
        return self


class TrafficSettings(Section):
    """These describe the map and the vehicles on it. See docs/traffic.md."""

    source: str = "grid"
    """Where the map and its traffic come from: `grid`, `drop`, `highway`, `crossing`, `rear_end`,
    `wrong_way`, or the path of a SUMO configuration or of a mobility trace. See docs/traces.md.
    """
    map: str = "auto"
    """The streets and buildings around a mobility trace: `grid`, `none`, or the path of a SUMO
    configuration or network. `auto` takes the files that the header of SUMO's FCD output names, and
    otherwise none. See docs/traces.md#the-map.
    """
    start_s: Annotated[Real, Field(ge=-1e10, le=1e10)] | None = None
    """The time in a mobility trace at which the run begins, in seconds. With `null`, it is the
    trace's beginning.
    """
    max_gap_s: Annotated[Real, Field(gt=0, le=600)] | None = None
    """A vehicle that a trace in CSV or FCD does not list for more than this many seconds has left.
    With `null`, it follows from the trace. See docs/traces.md#vehicles-that-come-and-go.
    """
    vehicles: Whole = Field(60, ge=1, le=MOST_DROPPED)
    """The number of vehicles: up to 1,000 for `grid`, 2 to 300 for `crossing`, `rear_end` and
    `wrong_way`, and up to 10,000 for `drop` and `highway`. A SUMO configuration or a mobility trace
    brings its own.
    """
    density_per_km: Real = Field(100, ge=1, le=1000)
    """The vehicles per km of the source `highway`, over all lanes."""
    length_m: Annotated[Real, Field(ge=100, le=100_000)] | None = None
    """The length of the source `highway`, in metres, from which the number of vehicles follows.
    With `null`, it is the length that holds `traffic.vehicles`.
    """
    spacing: Annotated[str, one_of("spacing", ("uniform", "even", "tr37885"))] = "uniform"
    """How the sources `drop` and `highway` place their vehicles: `uniform` at random, `even` along
    a highway, or `tr37885` with that report's gaps, so that the density follows from the speed.
    """
    wrap: bool | None = None
    """If true, the sources `drop` and `highway` wrap around, so that no vehicle is near an edge.
    With `null`, only `highway` does. See docs/traffic.md#vehicle-drops.
    """
    speed_kmh: Real = Field(36, ge=0, le=250)
    """The vehicles' mean speed, in km/h, for the sources `drop` and `highway`."""
    speed_sd_kmh: Real = Field(0, ge=0, le=100)
    """The standard deviation of those speeds, in km/h. Each vehicle keeps its own."""
    turns: Turns = Turns()
    origin_deg: tuple[Latitude, Longitude] = (40.75, -73.99)
    """The latitude and longitude of the point (0, 0), in degrees, for ETSI messages on a map that
    has no projection of its own.
    """
    obstacles: Annotated[str, one_of("obstacles", OBSTACLES)] = "auto"
    """What blocks the radio and the drivers' view: `auto`, `buildings`, `street_walls` or `none`.
    See docs/radio.md#obstacles.
    """
    egos: tuple[EgoName, ...] = Field((), max_length=16)
    """The names of up to 16 vehicles that your own stacks drive. See docs/driving-stacks.md."""
    motion: Annotated[str, one_of("motion", ("auto", "physical", "plain"))] = "auto"
    """With `physical`, vehicles move within a car's limits, and with `plain` as in SUMO alone.
    `auto` is `plain` for a SUMO configuration with no risky drivers, events or egos, and otherwise
    `physical`. See docs/traffic.md#motion.
    """

    @property
    def is_users(self) -> bool:
        """Whether the source is a user's own file: a SUMO configuration or a mobility trace."""
        return self.source not in SOURCES

    @property
    def is_trace(self) -> bool:
        return self.is_users and is_trace(self.source)

    @property
    def is_users_sumo(self) -> bool:
        return self.is_users and not self.is_trace

    @property
    def has_drivers(self) -> bool:
        """Whether SUMO runs, so that vehicles can misbehave and react."""
        return self.source not in DROPS and not self.is_trace

    @property
    def source_name(self) -> str:
        """The source, as a message calls it."""
        return "a mobility trace" if self.is_trace else self.source

    @property
    def wraps(self) -> bool:
        if self.wrap is None:
            return self.source == "highway"
        return self.wrap and self.source in DROPS

    @property
    def is_filled_by_length(self) -> bool:
        """Whether a drop takes its number of vehicles from its roads, and not from `vehicles`."""
        if self.source == "highway":
            return self.length_m is not None
        return self.source == "drop" and self.spacing == "tr37885"

    @property
    def tr37885_spacing_m(self) -> float:
        """The mean distance from front to front, with gaps of max(2 m, exponential)."""
        mean_m = max(GAP_S * self.speed_kmh / 3.6, 1e-9)
        return DROPPED_LENGTH_M + LEAST_GAP_M + mean_m * math.exp(-LEAST_GAP_M / mean_m)

    @property
    def highway_per_m(self) -> float:
        if self.spacing == "tr37885":
            return len(HIGHWAY_LANES_Y_M) / self.tr37885_spacing_m
        return self.density_per_km / 1000

    @property
    def highway_m(self) -> float:
        return self.length_m or self.vehicles / self.highway_per_m

    @property
    def highway_vehicles(self) -> int:
        return round(self.highway_m * self.highway_per_m)

    @field_validator("source", mode="before")
    @classmethod
    def _built_in_or_file(cls, value: Any) -> str:
        return value if looks_like_path(value) else choose("source", value, SOURCES)

    @field_validator("map", mode="before")
    @classmethod
    def _built_in_map_or_file(cls, value: Any) -> str:
        return value if looks_like_path(value) else choose("map", value, MAPS)

    @model_validator(mode="after")
    def _fit_the_source(self) -> "TrafficSettings":
        least = 2 if self.source in STAGED_CONFLICTS else 1
        most = MOST_VEHICLES.get(self.source, self.vehicles)
        if not least <= self.vehicles <= most:
            raise ValueError(
                f"vehicles: {self.vehicles} is out of range for {self.source}; "
                f"the nearest valid value is {min(max(self.vehicles, least), most)}"
            )
        if self.source == "drop" and self.spacing == "even":
            raise ValueError("spacing: only the source highway can be even")
        if self.source == "highway" and not 1 <= self.highway_vehicles <= MOST_DROPPED:
            raise ValueError(
                f"length_m: {self.highway_m:g} m hold {self.highway_vehicles:,} vehicles, "
                f"and a run takes from 1 to {MOST_DROPPED:,}"
            )
        if self.is_users and self.vehicles != type(self).model_fields["vehicles"].default:
            owner = self.source_name if self.is_trace else "a SUMO scenario"
            raise ValueError(f"vehicles: {owner} brings its own, so the count cannot be set")
        if self.egos and not self.has_drivers:
            raise ValueError(f"egos: they join SUMO's traffic, and {self.source_name} has none")
        if len(set(self.egos)) < len(self.egos) or any(
            re.fullmatch(r"veh\d+|random", name) for name in self.egos
        ):
            raise ValueError("egos: each needs a name of its own, and not random or vehN")
        return self


class DriverSettings(Section):
    """These describe how drivers misbehave and react.

    See docs/traffic.md#risky-behaviours and docs/safety.md#drivers.
    """

    risky_per_hour: Real = Field(30, ge=0, le=3600)
    """The rate at which risky behaviours are drawn at random, per vehicle-hour."""
    duration_s: Seconds = 8
    """How long a risky behaviour lasts, in seconds, unless its event gives a duration."""
    severity: Share = 0.5
    """The severity of a risky behaviour, from 0 to 1, unless its event gives one."""
    reaction_s: Real = Field(1, ge=0.1, le=10)
    """The median of the drivers' log-normal reaction times, in seconds."""
    reaction_spread: Real = Field(0.3, ge=0, le=1)
    """The standard deviation of the natural logarithm of the drivers' reaction times."""
    sight_m: Real = Field(120, ge=1, le=120)
    """How far drivers see, in metres. Lower it to model fog."""


class MonitorSettings(Section):
    """The on-board monitor that detects impaired, distracted and drowsy drivers, and obscured
    vision.
    """

    delay_s: Annotated[Instant, Field(le=60)] = 1
    """The time that the driver monitor takes to detect `impaired`, `distracted`, `drowsy` or
    `vision_obscured`, in seconds.
    """
    miss_rate: Share = 0.1
    """The probability that the driver monitor misses a behaviour for its whole duration."""
    false_alarms_per_hour: Real = Field(1, ge=0, le=3600)
    """The driver monitor's false alarms per vehicle-hour. Each lasts 3 s."""


class SafetySettings(Section):
    """These describe the collision warnings, the driver monitor and what counts as a near miss.

    See docs/safety.md.
    """

    equipped: Share = 1
    """The share of vehicles that have a radio, from 0 to 1."""
    warner: str = "ttc"
    """What decides when to warn a driver: `ttc` for the time to collision, `none`, or your own
    class as `module:Name`.
    """
    warn_s: Real = Field(3.5, ge=0.1, le=6)
    """The time to collision, in seconds, at which `ttc` warns if either driver is detected as
    risky.
    """
    warn_careful_s: Real = Field(1.5, ge=0.1, le=6)
    """The time to collision, in seconds, at which `ttc` warns if neither driver is detected as
    risky.
    """
    position_error_m: Real = Field(0.5, ge=0, le=50)
    """The standard deviation of the error in a vehicle's own position, in metres along each
    axis.
    """
    near_miss_ttc_s: Real = Field(1.5, ge=0, le=3)
    """A time to collision under this many seconds counts as a near miss."""
    near_miss_pet_s: Annotated[Instant, Field(le=2)] = 1
    """A post-encroachment time of up to this many seconds counts as a near miss."""
    monitor: MonitorSettings = MonitorSettings()

    @field_validator("warner", mode="before")
    @classmethod
    def _exists(cls, value: Any) -> str:
        return value if names_a_class(value) else choose("warner", value, ("ttc", "none"))


class Event(Section):
    """Each entry of `events` starts one risky behaviour at a set time.

    See docs/traffic.md#events.
    """

    at_s: Instant
    """The time from which the driver shows the behaviour, in seconds. Some behaviours then wait for
    their chance, such as a red signal.
    """
    vehicle: str = Field(min_length=1, max_length=200, coerce_numbers_to_str=True)
    """The vehicle's name, `random`, or a point `[x, y]` in metres for the vehicle nearest to it."""
    behaviour: Annotated[str, one_of("behaviour", BEHAVIOURS)]
    """The name of the behaviour, such as `speeding`. See docs/traffic.md#risky-behaviours."""
    duration_s: Seconds | None = None
    """How long the behaviour lasts once it has begun, in seconds. With `null`, it is
    `drivers.duration_s`.
    """
    severity: Share | None = None
    """The severity of the behaviour, from 0 to 1. With `null`, it is `drivers.severity`."""

    @property
    def point_m(self) -> tuple[float, float] | None:
        """SUMO allows no comma in a name, so `x,y` is a point."""
        if "," not in self.vehicle:
            return None
        x_m, y_m = map(float, self.vehicle.split(","))
        return x_m, y_m

    @field_validator("vehicle", mode="before")
    @classmethod
    def _normalise_vehicle(cls, given: Any) -> Any:
        if isinstance(given, list):
            # The comma makes a list that is too short fail as a point, and not pass as a name.
            given = ",".join(map(str, given)) + ("," if len(given) < 2 else "")
        if isinstance(given, str) and "," in given:
            if not re.fullmatch(r"( *[-+]?\d{1,9}(\.\d*)? *),( *[-+]?\d{1,9}(\.\d*)? *)", given):
                raise ValueError("a point is two numbers of metres, as in [250, 433]")
            return given.replace(" ", "")
        return "random" if str(given).lower() == "random" else given
