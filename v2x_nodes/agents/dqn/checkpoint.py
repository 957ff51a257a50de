"""Checkpoints: a network's weights as safetensors, with what they were trained for."""

import hashlib
import json
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import safetensors.numpy
from safetensors import SafetensorError, safe_open

from v2x_nodes.agents.dqn.network import DqnAllocator
from v2x_nodes.agents.dqn.paper import PaperAllocator
from v2x_nodes.agents.dqn.q_allocator import QAllocator
from v2x_nodes.core.arrays import Tensors
from v2x_nodes.core.errors import BadInput
from v2x_nodes.core.files import write_whole
from v2x_nodes.scenario.radio import RadioSettings
from v2x_nodes.scenario.settings import Scenario

FORMAT = 1
LEARNER_CLASSES: dict[str, type[QAllocator]] = {
    "dqn": DqnAllocator,
    "dqn_paper": PaperAllocator,
    "dqn_conventional": PaperAllocator,
}


class World(NamedTuple):
    """What a network must have met in training for its choices to mean anything."""

    radio: dict[str, str]  # The settings that must be equal
    traffic: tuple[str, ...]  # The kinds that the pool carries

    @classmethod
    def of(cls, settings: dict[str, Any]) -> "World":
        """`settings` are a scenario's, as a header holds them. What it lacks has its default."""
        carried = {
            "safety messages": settings["messages"]["enabled"],
            "payloads": settings["payloads"]["links"],
            "V2I uplinks": settings["v2i"]["uplinks"],
        }
        radio = RadioSettings().model_dump() | dict(settings["radio"])
        traffic = tuple(kind for kind, present in carried.items() if present)
        return cls({key: radio[key] for key in ("pool", "duplex")}, traffic)

    def mismatch(self, scenario: Scenario) -> str:
        """Say what a scenario has that this world lacked, or nothing. Less traffic is no harm."""
        other = World.of(scenario.model_dump())
        for key, trained in self.radio.items():
            if (given := other.radio[key]) != trained:
                return f"was trained for radio.{key}: {trained}, and this scenario has {given}"
        if new := [kind for kind in other.traffic if kind not in self.traffic]:
            return f"was trained without {' or '.join(new)}, which this scenario has"
        return ""


class Checkpoint(NamedTuple):
    learner: type[QAllocator]
    tensors: Tensors
    world: World


def _digest(tensors: Tensors) -> str:
    parts = (tensors[name].astype("<f4").tobytes() for name in sorted(tensors))
    return hashlib.sha256(b"".join(parts)).hexdigest()


def write_tensors(path: Path, tensors: Tensors, **about: Any) -> None:
    """Write the file whole or not at all. `about` goes into its header, as JSON."""
    metadata = {"v2x_nodes": json.dumps({**about, "format": FORMAT, "sha256": _digest(tensors)})}
    write_whole(path, safetensors.numpy.save(tensors, metadata))


def read_tensors(path: Path) -> tuple[Tensors, dict[str, Any]]:
    if not path.is_file():
        raise BadInput(f"{path}: no such checkpoint file")
    try:
        with safe_open(path, "np") as file:
            about = json.loads((file.metadata() or {})["v2x_nodes"])
            if about["format"] != FORMAT:
                raise BadInput(
                    f"{path}: it has format {about['format']}, and this release reads {FORMAT}"
                )
            names = file.keys()
            tensors = {name: file.get_tensor(name).astype(np.float32) for name in names}
    except (SafetensorError, OSError, json.JSONDecodeError) as error:
        raise BadInput(f"{path}: damaged, or not a safetensors file: {error}") from None
    except (KeyError, TypeError):
        raise BadInput(f"{path}: not a checkpoint that `v2x train` wrote") from None
    if not all(np.isfinite(tensor).all() for tensor in tensors.values()):
        raise BadInput(f"{path}: damaged: it holds weights that are not finite")
    if about.get("sha256") != _digest(tensors):
        raise BadInput(f"{path}: damaged: its weights do not match their checksum")
    return tensors, about


def save_allocator(path: Path, allocator: QAllocator, **about: Any) -> None:
    """`allocator.scenario` names the learner."""
    scenario = allocator.scenario.model_dump(mode="json")
    write_tensors(path, allocator.tensors, scenario=scenario, **about)


def load_checkpoint(path: Path, scenario: Scenario) -> Checkpoint:
    """Read a checkpoint, and refuse one whose network does not fit the scenario."""
    tensors, about = read_tensors(path)
    try:
        trained = about["scenario"]
        learner = LEARNER_CLASSES[trained["allocator"]]
        trained_db = trained["radio"]["back_offs_db"]
        world = World.of(trained)
    except (KeyError, TypeError):
        raise BadInput(f"{path}: not a checkpoint that `v2x train` wrote") from None
    if trained_db != (levels_db := list(scenario.radio.back_offs_db)):
        raise BadInput(
            f"{path}: it was trained for radio.back_offs_db {trained_db}, not {levels_db}"
        )
    wanted = learner.shapes(scenario)
    found = {name: one.shape for name, one in tensors.items()}
    for name in wanted | found:
        if found.get(name) != wanted.get(name):
            raise BadInput(
                f"{path}: it holds a network of another shape: {name[:40]} is "
                f"{found.get(name, 'absent')}, and here it must be {wanted.get(name, 'absent')}"
            )
    return Checkpoint(learner, tensors, world)
