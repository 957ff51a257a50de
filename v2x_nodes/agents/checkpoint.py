"""Checkpoints: a network's weights as safetensors, with what they were trained for."""

import json
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open

from v2x_nodes.agents.dqn import DqnAllocator
from v2x_nodes.agents.dqn_paper import PaperAllocator
from v2x_nodes.agents.q_allocator import QAllocator
from v2x_nodes.errors import BadInput
from v2x_nodes.files import write_whole
from v2x_nodes.scenario.settings import Scenario

FORMAT = 1
Tensors = dict[str, torch.Tensor]
LEARNER_CLASSES: dict[str, type[QAllocator]] = {
    "dqn": DqnAllocator,
    "dqn_paper": PaperAllocator,
    "dqn_conventional": PaperAllocator,
}


def write_tensors(path: Path, tensors: Tensors, **about: Any) -> None:
    """Write the file whole or not at all. `about` goes into its header, as JSON."""
    metadata = {"v2x_nodes": json.dumps({"format": FORMAT, **about})}
    write_whole(
        path,
        safetensors.torch.save(
            {name: t.cpu().contiguous() for name, t in tensors.items()}, metadata
        ),
    )


def read_tensors(path: Path) -> tuple[Tensors, dict[str, Any]]:
    if not path.is_file():
        raise BadInput(f"{path}: no such checkpoint file")
    try:
        with safe_open(path, "pt") as file:
            about = json.loads((file.metadata() or {})["v2x_nodes"])
            if about["format"] != FORMAT:
                raise BadInput(
                    f"{path}: it has format {about['format']}, and this release reads {FORMAT}"
                )
            tensors = {name: file.get_tensor(name) for name in file.keys()}  # noqa: SIM118
    except (SafetensorError, OSError, json.JSONDecodeError) as error:
        raise BadInput(f"{path}: damaged, or not a safetensors file: {error}") from None
    except (KeyError, TypeError):
        raise BadInput(f"{path}: not a checkpoint that `v2x train` wrote") from None
    if not all(tensor.isfinite().all() for tensor in tensors.values()):
        raise BadInput(f"{path}: damaged: it holds weights that are not finite")
    return tensors, about


def save_allocator(path: Path, allocator: QAllocator, **about: Any) -> None:
    """`allocator.scenario` names the learner."""
    scenario = allocator.scenario.model_dump(mode="json")
    write_tensors(path, allocator.network.state_dict(), scenario=scenario, **about)


def load_allocator(path: Path, scenario: Scenario, seed: int) -> QAllocator:
    tensors, about = read_tensors(path)
    levels_db = list(scenario.radio.back_offs_db)
    try:
        if (trained_db := about["scenario"]["radio"]["back_offs_db"]) != levels_db:
            raise BadInput(
                f"{path}: it was trained for radio.back_offs_db {trained_db}, not {levels_db}"
            )
        kind = LEARNER_CLASSES[about["scenario"]["allocator"]]
        with torch.device("meta"):  # No weights are drawn.
            network = kind.new_network(scenario)
        network.load_state_dict(
            {name: tensor.float() for name, tensor in tensors.items()}, assign=True
        )
    except (KeyError, TypeError, RuntimeError) as error:
        cause = " ".join(str(error).split())[:300]
        raise BadInput(f"{path}: it holds a network of another shape: {cause}") from None
    return kind(scenario, seed, network)
