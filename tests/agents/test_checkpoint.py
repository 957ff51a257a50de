import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

from support import manhattan, v2x
from v2x_nodes.agents.dqn.checkpoint import read_tensors, write_tensors
from v2x_nodes.agents.factory import SHIPPED_DIR, check_allocator, make_allocator
from v2x_nodes.core.errors import BadInput
from v2x_nodes.scenario.loading import load_scenario

SHIPPED = SHIPPED_DIR / "dqn_half_duplex.safetensors"


def cut_off(path):
    path.write_bytes(SHIPPED.read_bytes()[:-100])


def zeroed(path):
    path.write_bytes(SHIPPED.read_bytes()[:-4000] + bytes(4000))


def pickled(path):
    path.write_bytes(pickle.dumps({"weights": [1]}))


def foreign(path):
    save_file({"weight": np.zeros(2)}, path)


def later(path):
    save_file({"weight": np.zeros(2)}, path, {"v2x_nodes": json.dumps({"format": 99})})


def reshaped(path):
    tensors, about = read_tensors(SHIPPED)
    write_tensors(path, {name: tensor[:1] for name, tensor in tensors.items()}, **about)


def not_finite(path):
    tensors, about = read_tensors(SHIPPED)
    write_tensors(path, {name: tensor + np.inf for name, tensor in tensors.items()}, **about)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: None, "no such checkpoint"),
        (cut_off, "damaged"),
        (zeroed, "do not match their checksum"),
        (pickled, "not a safetensors file"),
        (foreign, "not a checkpoint"),
        (later, "format 99"),
        (reshaped, "another shape"),
        (not_finite, "not finite"),
    ],
)
def test_a_bad_checkpoint_is_refused_with_the_cause(tmp_path, make, cause):
    make(path := tmp_path / "bad.safetensors")
    with pytest.raises(BadInput, match=f"bad.safetensors: .*{cause}"):
        make_allocator(manhattan(f"allocator={path}"), 1)


def test_a_checkpoint_for_other_powers_is_refused():
    with pytest.raises(BadInput, match=r"trained for radio\.back_offs_db"):
        make_allocator(manhattan("radio.back_offs_db=[10, 20]"), 1)


@pytest.mark.parametrize(
    ("file", "name", "overrides", "cause"),
    [
        ("dqn_full_duplex", "manhattan_nr", [], "radio.pool: shared, and this scenario has nr"),
        ("dqn_sidelink", "manhattan", [], "radio.pool: nr, and this scenario has shared"),
        ("dqn_sidelink", "mode4_highway", [], "radio.pool: nr, and this scenario has lte"),
        ("dqn_half_duplex", "underlay", [], "radio.duplex: half, and this scenario has full"),
        ("dqn_paper", "manhattan", [], "radio.duplex: full, and this scenario has half"),
        ("dqn_full_duplex", "underlay", ["messages.enabled=true"], "without safety messages"),
    ],
)
def test_a_checkpoint_of_another_world_is_refused(file, name, overrides, cause):
    scenario = load_scenario(name, [*overrides, f"allocator={SHIPPED_DIR / file}.safetensors"])
    with pytest.raises(BadInput, match=cause):
        make_allocator(scenario, 1)


@pytest.mark.parametrize(
    ("file", "name", "change"),
    [
        ("dqn_full_duplex", "underlay", "traffic.vehicles=20"),
        ("dqn_conventional", "underlay", "radio.path_loss=tr37885"),
        ("dqn_half_duplex", "manhattan", "payloads.links=0"),
        ("dqn_half_duplex", "manhattan", "radio.subchannels=30"),
        ("dqn_sidelink", "highway_nr", "messages.bytes=300"),
    ],
)
def test_a_checkpoint_runs_wherever_it_meets_nothing_new(file, name, change):
    scenario = load_scenario(name, [change, f"allocator={SHIPPED_DIR / file}.safetensors"])
    assert check_allocator(scenario) == []


@pytest.mark.parametrize(
    ("name", "learner", "notes"),
    [("manhattan_nr", "dqn", 0), ("underlay", "dqn_paper", 0), ("mode4_highway", "dqn", 1)],
)
def test_a_shipped_learner_runs_by_its_name_with_a_note_outside_its_world(name, learner, notes):
    assert len(check_allocator(load_scenario(name, [f"allocator={learner}"]))) == notes


@pytest.mark.parametrize(
    "command",
    [
        ["run", "mine.yaml"],
        pytest.param(["run", "mine.yaml", "--ros"], marks=pytest.mark.ros),
        ["sweep", "plan.yaml"],
    ],
    ids=" ".join,
)
def test_each_command_refuses_it_before_anything_runs(tmp_path, command):
    checkpoint = SHIPPED_DIR / "dqn_full_duplex.safetensors"
    (tmp_path / "mine.yaml").write_text(f"extends: manhattan_nr\nallocator: {checkpoint}")
    (tmp_path / "plan.yaml").write_text("scenario: mine.yaml")
    done = v2x(*command, "--out", "out", cwd=tmp_path)
    assert done.returncode == 2
    assert "it was trained for radio.pool: shared" in done.stderr
    assert not (tmp_path / "out").exists()
