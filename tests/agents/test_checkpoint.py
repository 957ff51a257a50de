import json
import pickle

import numpy as np
import pytest
from safetensors.numpy import save_file

from support import manhattan
from v2x_nodes.agents.checkpoint import read_tensors, write_tensors
from v2x_nodes.agents.factory import SHIPPED_DIR, make_allocator
from v2x_nodes.errors import BadInput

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
