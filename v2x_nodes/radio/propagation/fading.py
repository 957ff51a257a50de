"""Rayleigh fading, new for each slot, sub-channel, sender and receiver.

It leaves out Doppler correlation in time, and correlation between sub-channels.
"""

import numpy as np

from v2x_nodes.core.draws import extend
from v2x_nodes.core.kernel import helper

BASE_STATION = -1  # Its number as a receiver

# These two work in 32 bits and call no library, so that a loop over them runs in vector registers.


@helper
def sender_key(fading_key: int, slot: int, sender: int) -> int:
    return extend(extend(fading_key, slot), sender)


@helper
def fading(key: int, subchannel: int, receiver: int) -> np.float32:
    """Return the power gain of one path from the sender of `key`: exponential, with mean 1."""
    u32 = np.uint32
    h = u32(u32(receiver * 128 + subchannel) * u32(0x9E3779B1) + u32(key))
    h = u32(u32(h ^ (h >> u32(16))) * u32(0x7FEB352D) + u32(key >> 32))
    h = u32(u32(h ^ (h >> u32(15))) * u32(0x846CA68B))
    h = u32(h ^ (h >> u32(16)))
    return -log_single((np.float32(np.int32(h >> u32(9))) + np.float32(0.5)) * np.float32(2.0**-23))


@helper
def log_single(x: np.float32) -> np.float32:
    """ln x to single precision: with x = m 2^e, it is e ln 2 + 2 artanh((m − 1) / (m + 1))."""
    f32, i32 = np.float32, np.int32
    bits = f32(x).view(np.int32)
    exponent = i32(i32(bits - i32(0x3F3504F3)) >> i32(23))  # So that m lies between √½ and √2
    m = i32(bits - i32(exponent << i32(23))).view(np.float32)
    s = (m - f32(1)) / (m + f32(1))
    t = s * s
    return f32(exponent) * f32(0.6931471805599453) + s * (
        f32(2) + t * (f32(2 / 3) + t * (f32(2 / 5) + t * f32(2 / 7)))
    )
