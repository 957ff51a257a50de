"""The convolutional code of 802.11's OFDM PHY: rate 1/2, constraint length 7.

Sionna has the same code, but its encoder and decoder step through a frame in Python, which is too
slow for a table of long frames. The tests compare the two.
"""

import numpy as np

from v2x_nodes.core.arrays import Bools2D, Singles2D
from v2x_nodes.core.kernel import kernel

GENERATORS = (0o133, 0o171)  # The highest bit is the tap on the newest input.
MEMORY = 6
STATES = 2**MEMORY
BUTTERFLIES = STATES // 2

# A state is the last six inputs, with the newest highest. Butterfly b joins states 2b and 2b + 1
# to states b and b + 32. These are the two outputs from 2b to b, as -1 for 0 and +1 for 1.
_SIGNS = np.array(
    [[2 * ((2 * b & taps).bit_count() % 2) - 1 for b in range(BUTTERFLIES)] for taps in GENERATORS],
    dtype=np.float32,
)


def encode(bits: Bools2D) -> Bools2D:
    """Return both outputs for each input bit in turn, from state 0. A row is one frame."""
    frames, length = bits.shape
    coded = np.zeros((frames, length, len(GENERATORS)), dtype=np.bool_)
    for output, taps in enumerate(GENERATORS):
        for delay in range(MEMORY + 1):
            if taps >> (MEMORY - delay) & 1:
                coded[:, delay:, output] ^= bits[:, : length - delay]
    return coded.reshape(frames, -1)


@kernel
def viterbi(soft: Singles2D) -> Bools2D:
    """Return the most likely input bits that start and end in state 0, with their tail.

    Args:
        soft: log(P(1) / P(0)) for each coded bit, and 0 where it was punctured. A row is one frame.
    """
    length = soft.shape[1] // 2
    bits = np.empty((len(soft), length), dtype=np.bool_)
    from_odd = np.empty((length, STATES), dtype=np.bool_)
    extended = np.empty(STATES, dtype=np.float32)
    for frame in range(len(soft)):
        metrics = np.full(STATES, -np.inf, dtype=np.float32)
        metrics[0] = 0
        for step in range(length):
            first = soft[frame, 2 * step]
            second = soft[frame, 2 * step + 1]
            for b in range(BUTTERFLIES):
                # Both generators tap both ends of the register, so the four branches of a
                # butterfly differ only in sign.
                branch = _SIGNS[0, b] * first + _SIGNS[1, b] * second
                even = metrics[2 * b]
                odd = metrics[2 * b + 1]
                from_odd[step, b] = odd - branch > even + branch
                extended[b] = max(odd - branch, even + branch)
                from_odd[step, b + BUTTERFLIES] = odd + branch > even - branch
                extended[b + BUTTERFLIES] = max(odd + branch, even - branch)
            offset = extended[0]  # Keeps the metrics small, so that single precision is enough
            for state in range(STATES):
                metrics[state] = extended[state] - offset
        state = 0
        for step in range(length - 1, -1, -1):
            bits[frame, step] = state >= BUTTERFLIES
            state = 2 * (state % BUTTERFLIES) + from_odd[step, state]
    return bits
