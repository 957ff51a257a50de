"""Send 802.11p frames through the channel and the receiver of link_level.py.

A frame is the two long training symbols and the DATA field of 802.11's OFDM PHY, in 10 MHz. The
Wiener filter estimates the channel from the training symbols alone. It leaves out the detection of
the preamble, synchronisation, the SIGNAL field and phase tracking. Random bits stand for the output
of the scrambler.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np
import torch
from sionna.phy import config
from sionna.phy.mapping import BinarySource, Demapper, Mapper
from torch import Tensor

from v2x_nodes.core.arrays import Ints
from v2x_nodes.scenario.dsrc import BANDWIDTH_HZ
from v2x_nodes.studies.link_convolutional import MEMORY, encode, viterbi
from v2x_nodes.studies.link_level import Channel, Medium, ResourceGrid

FFT_SIZE = 64
SYMBOLS_PER_S = 125e3
SUBCARRIERS = [index for index in range(-26, 27) if index != 0]
PILOT_SUBCARRIERS = (-21, -7, 7, 21)
DATA_COLUMNS = [
    column for column, index in enumerate(SUBCARRIERS) if index not in PILOT_SUBCARRIERS
]
TRAINING_SYMBOLS = 2
SERVICE_BITS = 16
TAIL_BITS = MEMORY
INTERLEAVER_COLUMNS = 16
# The signal fills 52 of the 64 sub-carriers and the noise fills all, so a sub-carrier's SNR is
# this much above the SINR in 10 MHz.
SUBCARRIER_GAIN_DB = 10 * math.log10(FFT_SIZE / len(SUBCARRIERS))

# For each code rate, which of the encoder's outputs A0, B0, A1, B1, ... are sent
PUNCTURING = {
    Fraction(1, 2): (True, True),
    Fraction(2, 3): (True, True, True, False),
    Fraction(3, 4): (True, True, True, False, False, True),
}


class Rate(NamedTuple):
    """A modulation order, in bits per sub-carrier, and a code rate."""

    order: int
    code_rate: Fraction

    @property
    def coded_bits_per_symbol(self) -> int:
        return len(DATA_COLUMNS) * self.order

    @property
    def data_bits_per_symbol(self) -> int:
        return int(self.coded_bits_per_symbol * self.code_rate)


RATES: dict[float, Rate] = {  # By Mbit/s
    3: Rate(1, Fraction(1, 2)),
    4.5: Rate(1, Fraction(3, 4)),
    6: Rate(2, Fraction(1, 2)),
    9: Rate(2, Fraction(3, 4)),
    12: Rate(4, Fraction(1, 2)),
    18: Rate(4, Fraction(3, 4)),
    24: Rate(6, Fraction(2, 3)),
    27: Rate(6, Fraction(3, 4)),
}


def interleaved_positions(rate: Rate) -> Ints:
    """Return where each coded bit of one OFDM symbol goes, after the two permutations."""
    count = rate.coded_bits_per_symbol
    s = max(rate.order // 2, 1)
    row, column = np.divmod(np.arange(count), INTERLEAVER_COLUMNS)
    i = count // INTERLEAVER_COLUMNS * column + row
    return s * (i // s) + (i - column) % s


class DsrcLink:
    """The coding, modulation and channel for frames of one rate and size.

    Args:
        rate_mbps: One of the eight data rates.
        psdu_bytes: The whole MAC frame, with its header and checksum.
        medium: The channel. A frame is sent once.
        seed: Seeds Sionna's global generator.
    """

    def __init__(self, rate_mbps: float, psdu_bytes: int, medium: Medium, seed: int) -> None:
        config.seed = seed
        rate = RATES[rate_mbps]
        self._tail_start = SERVICE_BITS + 8 * psdu_bytes
        self._tail_end = self._tail_start + TAIL_BITS
        self._symbols = math.ceil(self._tail_end / rate.data_bits_per_symbol)
        self._padded_bits = self._symbols * rate.data_bits_per_symbol
        kept = np.flatnonzero(np.resize(PUNCTURING[rate.code_rate], 2 * self._padded_bits))
        # For each bit on the air, its position in the encoder's output
        self._sent = kept.reshape(self._symbols, -1)[:, interleaved_positions(rate).argsort()]
        self._modem = _Modem(rate.order)
        grid = ResourceGrid(
            frequencies_hz=BANDWIDTH_HZ / FFT_SIZE * torch.tensor(SUBCARRIERS),
            symbols=TRAINING_SYMBOLS + self._symbols,
            symbols_per_s=SYMBOLS_PER_S,
            pilot_symbols=list(range(TRAINING_SYMBOLS)),
            data_symbols=list(range(TRAINING_SYMBOLS, TRAINING_SYMBOLS + self._symbols)),
        )
        self._channel = Channel(grid, medium)

    @torch.inference_mode()
    def errors(self, snr_db: float, blocks: int) -> list[int]:
        """Return how many frames are wrong after their one transmission, at an SINR in 10 MHz."""
        data = BinarySource()([blocks, self._padded_bits]).bool().numpy()
        data[:, self._tail_start : self._tail_end] = False
        coded = encode(data)
        soft = np.zeros(coded.shape, dtype=np.float32)
        soft[:, self._sent] = self.send(torch.from_numpy(coded[:, self._sent]), snr_db).numpy()
        decoded = viterbi(np.ascontiguousarray(soft[:, : 2 * self._tail_end]))
        return [int((decoded != data[:, : self._tail_end]).any(axis=1).sum())]

    def send(self, bits: Tensor, snr_db: float) -> Tensor:
        """Return each bit's log-likelihood ratio. Shapes are (frames, symbols, bits per symbol)."""
        # The receiver ignores the pilot sub-carriers, so their values do not matter.
        sent = torch.ones(len(bits), self._symbols, len(SUBCARRIERS), dtype=torch.complex64)
        sent[:, :, DATA_COLUMNS] = self._modem.map(bits)
        noise = 10 ** (-(snr_db + SUBCARRIER_GAIN_DB) / 10)
        symbols, variances = (
            values.reshape(sent.shape)[:, :, DATA_COLUMNS]
            for values in self._channel.equalised(sent, noise)
        )
        return self._modem.demap(symbols, variances)


class _Modem:
    """BPSK and QAM as 802.11 orders their bits: Gray-coded PAM on I, and then on Q.

    Sionna's labels are the standard's with some bits inverted, which changes no error rate.
    """

    def __init__(self, order: int) -> None:
        self._axes = min(order, 2)
        self._mapper = Mapper("pam", order // self._axes)
        self._demapper = Demapper("app", "pam", order // self._axes)

    def map(self, bits: Tensor) -> Tensor:
        levels = self._mapper(bits.float())
        if self._axes == 1:
            return levels
        return (levels[..., 0::2] + 1j * levels[..., 1::2]) / math.sqrt(2)

    def demap(self, symbols: Tensor, variances: Tensor) -> Tensor:
        levels = torch.view_as_real(symbols)[..., : self._axes].flatten(-2) * math.sqrt(self._axes)
        variances = variances.repeat_interleave(self._axes, dim=-1) * self._axes
        return self._demapper(levels.to(symbols.dtype), variances)
