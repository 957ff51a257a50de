"""The settings of the road, its drivers and their warnings."""

import math
import re
from typing import Annotated, Any

from pydantic import Field, field_validator, model_validator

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

STAGED_CONFLICTS = ("crossing", "rear_end", "wrong_way")
WITHOUT_DRIVERS = ("drop", "highway")
SOURCES = ("grid", *WITHOUT_DRIVERS, *STAGED_CONFLICTS)
OBSTACLES = ("auto", "buildings", "street_walls", "none")
MOST_VEHICLES = {"grid": 1000} | dict.fromkeys(STAGED_CONFLICTS, 300)

Latitude = Annotated[Real, Field(ge=-85, le=85)]
Longitude = Annotated[Real, Field(ge=-180, le=180)]
EgoName = Annotated[str, Field(pattern=r"^[A-Za-z](_?[A-Za-z0-9]){0,40}$")]


class Turns(Section):
    straight: Share = 0.5
    left: Share = 0.25
    right: Share = 0.25

    @model_validator(mode="after")
    def _add_up(self) -> "Turns":
        if not math.isclose(total := self.straight + self.left + self.right, 1, abs_tol=0.011):
            raise ValueError(f"the shares add up to {total:g}, not to 1")
        return self


class TrafficSettings(Section):
    source: str = "grid"
    vehicles: Whole = Field(60, ge=1, le=10_000)
    density_per_km: Real = Field(100, ge=1, le=1000)
    speed_kmh: Real = Field(36, ge=0, le=250)
    turns: Turns = Turns()
    origin_deg: tuple[Latitude, Longitude] = (40.75, -73.99)
    obstacles: Annotated[str, one_of("obstacles", OBSTACLES)] = "auto"
    egos: tuple[EgoName, ...] = Field((), max_length=16)
    motion: Annotated[str, one_of("motion", ("auto", "physical", "plain"))] = "auto"

    @property
    def is_users(self) -> bool:
        return self.source not in SOURCES

    @field_validator("source", mode="before")
    @classmethod
    def _built_in_or_file(cls, value: Any) -> str:
        return value if looks_like_path(value) else choose("source", value, SOURCES)

    @model_validator(mode="after")
    def _fit_the_source(self) -> "TrafficSettings":
        least, most = (
            1 + (self.source in STAGED_CONFLICTS),
            MOST_VEHICLES.get(self.source, self.vehicles),
        )
        if not least <= self.vehicles <= most:
            raise ValueError(
                f"vehicles: {self.vehicles} is out of range for {self.source}; "
                f"the nearest valid value is {min(max(self.vehicles, least), most)}"
            )
        if self.is_users and self.vehicles != type(self).model_fields["vehicles"].default:
            raise ValueError("vehicles: a SUMO scenario brings its own, so the count cannot be set")
        if self.egos and self.source in WITHOUT_DRIVERS:
            raise ValueError(f"egos: they join SUMO's traffic, and {self.source} has none")
        if len(set(self.egos)) < len(self.egos) or any(
            re.fullmatch(r"veh\d+|random", name) for name in self.egos
        ):
            raise ValueError("egos: each needs a name of its own, and not random or vehN")
        return self


class DriverSettings(Section):
    risky_per_hour: Real = Field(30, ge=0, le=3600)
    duration_s: Seconds = 8
    severity: Share = 0.5
    reaction_s: Real = Field(1, ge=0.1, le=10)
    reaction_spread: Real = Field(0.3, ge=0, le=1)
    sight_m: Real = Field(120, ge=1, le=120)


class MonitorSettings(Section):
    delay_s: Annotated[Instant, Field(le=60)] = 1
    miss_rate: Share = 0.1
    false_alarms_per_hour: Real = Field(1, ge=0, le=3600)


class SafetySettings(Section):
    equipped: Share = 1
    warner: str = "ttc"
    warn_s: Real = Field(3.5, ge=0.1, le=6)
    warn_careful_s: Real = Field(1.5, ge=0.1, le=6)
    position_error_m: Real = Field(0.5, ge=0, le=50)
    near_miss_ttc_s: Real = Field(1.5, ge=0, le=3)
    near_miss_pet_s: Annotated[Instant, Field(le=2)] = 1
    monitor: MonitorSettings = MonitorSettings()

    @field_validator("warner", mode="before")
    @classmethod
    def _exists(cls, value: Any) -> str:
        return value if names_a_class(value) else choose("warner", value, ("ttc", "none"))


class Event(Section):
    """A risky behaviour at a set time."""

    at_s: Instant
    vehicle: str = Field(min_length=1, max_length=200, coerce_numbers_to_str=True)
    behaviour: Annotated[str, one_of("behaviour", BEHAVIOURS)]
    duration_s: Seconds | None = None
    severity: Share | None = None

    @property
    def point_m(self) -> tuple[float, float] | None:
        """SUMO allows no comma in a name, so `x,y` is a point."""
        if "," not in self.vehicle:
            return None
        x_m, y_m = map(float, self.vehicle.split(","))
        return x_m, y_m

    @field_validator("vehicle", mode="before")
    @classmethod
    def _spelt_one_way(cls, given: Any) -> Any:
        if isinstance(given, list):
            given = ",".join(map(str, given)) + "," * (len(given) < 2)
        if isinstance(given, str) and "," in given:
            if not re.fullmatch(r"( *[-+]?\d{1,9}(\.\d*)? *),( *[-+]?\d{1,9}(\.\d*)? *)", given):
                raise ValueError("a point is two numbers of metres, as in [250, 433]")
            return given.replace(" ", "")
        return "random" if str(given).lower() == "random" else given
