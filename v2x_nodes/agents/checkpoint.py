"""Checkpoints: a network's weights as safetensors, with what they were trained for."""

import json
from pathlib import Path
from typing import Any

import safetensors.torch
import torch
from safetensors import SafetensorError, safe_open

from v2x_nodes.agents.dqn import QNetwork
from v2x_nodes.errors import BadInput
from v2x_nodes.files import write_whole
from v2x_nodes.scenario.settings import Scenario

FORMAT = 1
Tensors = dict[str, torch.Tensor]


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


def save_network(path: Path, network: QNetwork, scenario: Scenario, **about: Any) -> None:
    write_tensors(path, network.state_dict(), scenario=scenario.model_dump(mode="json"), **about)


def load_network(path: Path, scenario: Scenario) -> QNetwork:
    tensors, about = read_tensors(path)
    powers_dbm = list(scenario.radio.powers_dbm)
    network = QNetwork(len(powers_dbm))
    try:
        if (trained_dbm := about["scenario"]["radio"]["powers_dbm"]) != powers_dbm:
            raise BadInput(
                f"{path}: it was trained for radio.powers_dbm {trained_dbm}, not {powers_dbm}"
            )
        network.load_state_dict(tensors)
    except (KeyError, TypeError, RuntimeError) as error:
        raise BadInput(
            f"{path}: it holds a network of another shape: {' '.join(str(error).split())[:300]}"
        ) from None
    return network
