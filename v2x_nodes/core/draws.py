"""Counter-based random draws.

A draw is a hash of the seed, a stream and the numbers that identify it, such as a slot and a
vehicle. So no draw depends on which others were made, and two policies meet the same world.
"""

import enum

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import ndtri

from v2x_nodes.core.arrays import Floats, Ints
from v2x_nodes.core.kernel import helper, kernel


class Stream(enum.IntEnum):
    """What a draw is for. The values are a part of every result, so they never change."""

    EPISODE = 1
    TRIP = 2
    RISK = 3
    TARGET = 4
    SHADOWING = 5
    V2I_SHADOWING = 6
    FADING = 7
    DECODING = 8
    BEACON_PHASE = 9
    PAYLOAD_PHASE = 10
    PARTNER = 11
    ALLOCATOR = 12
    BANDIT = 13
    TRAINING = 14
    VALIDATION = 15
    DROP = 16
    BLOCKAGE = 17
    REACTION = 18
    SIDE = 19
    EQUIPMENT = 20
    POSITIONING = 21
    MONITOR = 22
    CONGESTION = 23
    RANKING = 24
    SPEED = 25
    PATTERN = 26
    BACKOFF = 27
    RELEASE = 28
    CAM_PHASE = 29


@helper
def extend(key: int, counter: int) -> int:
    """Return the key that `counter` selects under `key`, by the SplitMix64 finaliser."""
    z = np.uint64(key) + (np.uint64(counter) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(z ^ (z >> np.uint64(31)))  # type: ignore[return-value]


@helper
def unit(key: int) -> float:
    """Turn a key into a number in the open interval (0, 1)."""
    return ((key & (2**52 - 1)) + 0.5) / 2**52


@kernel
def _extend_by_each(counters: Ints) -> int:
    key = 0
    for counter in counters:
        key = extend(key, counter)
    return key


@kernel
def _uniform_each(key: int, counters: Ints) -> Floats:
    draws = np.empty(len(counters))
    for i, counter in enumerate(counters):
        draws[i] = unit(extend(key, counter))
    return draws


def key_of(seed: int, *counters: int) -> int:
    """Return the key of a family of draws, such as `key_of(seed, Stream.RISK, step)`."""
    return _extend_by_each(np.array((seed, *counters), np.int64))


def uniform(key: int, counters: ArrayLike) -> Floats:
    """Return one draw from (0, 1) for each counter, in the counters' shape."""
    numbers = np.asarray(counters, np.int64)
    return _uniform_each(key, numbers.ravel()).reshape(numbers.shape)


def normal(key: int, counters: ArrayLike) -> Floats:
    return ndtri(uniform(key, counters))


def below(limit: int | Ints, key: int, counters: ArrayLike) -> Ints:
    """Return one whole number from 0 to `limit` − 1 for each counter."""
    return (uniform(key, counters) * limit).astype(np.int64)


def pair(first: Ints, second: Ints | int) -> Ints:
    """Pack two numbers under 2³¹ into one counter, which sorts by the first and then the second."""
    return first << 32 | second


def generator(seed: int, stream: Stream, vehicle: int) -> np.random.Generator:
    """Return a vehicle's own sequential stream."""
    return np.random.default_rng([seed, int(stream), vehicle])


def derived_seed(seed: int, stream: Stream, index: int) -> int:
    """Return a seed that no user can set and no other stream gives."""
    return int(stream) << 56 | key_of(seed, stream, index) % 2**56


def episode_seed(seed: int, episode: int) -> int:
    """The first episode has the run's own seed."""
    return derived_seed(seed, Stream.EPISODE, episode) if episode else seed
