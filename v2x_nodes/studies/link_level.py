"""Send coded blocks through Sionna, one sidelink subframe each.

A subframe of 1 ms has 9 data symbols, 4 of DMRS and a guard. The receiver estimates the channel
with a Wiener filter and combines its antennas by MMSE. The code is 5G's LDPC, also for the LTE
sizes. It leaves out the control channel, synchronisation and LTE's DFT spreading.

802.11p, in link_dsrc.py, uses the same channel and receiver.
"""

import math
from dataclasses import dataclass

import numpy as np
import torch
from scipy.special import j0
from sionna.phy import config
from sionna.phy.channel import cir_to_ofdm_channel
from sionna.phy.channel.tr38901 import TDL
from sionna.phy.fec.ldpc import LDPC5GDecoder, LDPC5GEncoder
from sionna.phy.mapping import BinarySource, Demapper, Mapper
from sionna.phy.utils import complex_normal
from torch import Tensor

CRC_BITS = 24
SPACING_HZ = 15e3
SYMBOLS = 14
SYMBOLS_PER_S = 14e3
DMRS_SYMBOLS = [2, 5, 8, 11]
DATA_SYMBOLS = [0, 1, 3, 4, 6, 7, 9, 10, 12]
REDUNDANCY_VERSIONS = [0, 2]
DECODER_ITERATIONS = 20
LOWEST_RATE = 1 / 5  # Sionna's lowest code rate. Lower rates repeat the coded bits.
CARRIER_HZ = 5.9e9
LIGHT_MPS = 299_792_458


@dataclass(frozen=True)
class Medium:
    """A tapped delay line, and how it is used.

    Args:
        delays_ns: Each tap's delay.
        powers_db: Each tap's relative power.
        doppler_hz: The maximum Doppler shift. With 0, the channel does not fade at all.
        antennas: The number of receive antennas.
        transmissions: The most transmissions of a block, 1 or 2.
    """

    delays_ns: tuple[float, ...]
    powers_db: tuple[float, ...]
    doppler_hz: float
    antennas: int
    transmissions: int


# TS 36.101 Table B.2.1-3
EVA = Medium(
    delays_ns=(0, 30, 150, 310, 370, 710, 1090, 1730, 2510),
    powers_db=(0, -1.5, -1.4, -3.6, -0.6, -9.1, -7.0, -12.0, -16.9),
    doppler_hz=500,
    antennas=2,
    transmissions=2,
)
STATIC = Medium(delays_ns=(0,), powers_db=(0,), doppler_hz=0, antennas=1, transmissions=1)


@dataclass(frozen=True)
class ResourceGrid:
    """The sub-carriers and OFDM symbols of one transmission.

    Args:
        frequencies_hz: Each sub-carrier's offset from the carrier.
        symbols: The number of OFDM symbols.
        symbols_per_s: Their rate.
        pilot_symbols: The symbols that the receiver knows on every sub-carrier.
        data_symbols: The symbols that carry data.
    """

    frequencies_hz: Tensor
    symbols: int
    symbols_per_s: float
    pilot_symbols: list[int]
    data_symbols: list[int]


def data_elements(prbs: int) -> int:
    return 12 * prbs * len(DATA_SYMBOLS)


class Link:
    """The coding, modulation and channel for blocks of one size.

    Args:
        bits: The transport block size, without its CRC.
        prbs: The PRBs that a block is spread over.
        order: The modulation order, in bits per symbol.
        medium: The channel.
        seed: Seeds Sionna's global generator.
    """

    def __init__(self, bits: int, prbs: int, order: int, medium: Medium, seed: int) -> None:
        config.seed = seed
        self._bits = bits + CRC_BITS
        frequencies_hz = SPACING_HZ * (torch.arange(12 * prbs) - 6.0 * prbs)
        grid = ResourceGrid(frequencies_hz, SYMBOLS, SYMBOLS_PER_S, DMRS_SYMBOLS, DATA_SYMBOLS)
        self._channel = Channel(grid, medium)
        self._transmissions = medium.transmissions
        sent = data_elements(prbs) * order
        self._coded = min(sent, math.floor(self._bits / LOWEST_RATE / order) * order)
        self._repeated = torch.arange(sent) % self._coded
        self._encoder = LDPC5GEncoder(self._bits, self._coded, num_bits_per_symbol=order)
        self._first = LDPC5GDecoder(self._encoder, num_iter=DECODER_ITERATIONS)
        self._combining = LDPC5GDecoder(self._encoder, num_iter=DECODER_ITERATIONS, harq_mode=True)
        self._mapper = Mapper("qam", order)
        self._demapper = Demapper("app", "qam", order)

    @torch.inference_mode()
    def errors(self, snr_db: float, blocks: int) -> list[int]:
        """Return how many blocks are still wrong after each transmission."""
        data = BinarySource()([blocks, self._bits])
        soft = self._send(self._encoder(data), snr_db)
        wrong = (self._first(soft) != data).any(dim=1)
        counts = [int(wrong.sum())]
        if self._transmissions > 1 and counts[0]:
            data = data[wrong]
            again = self._send(self._encoder(data, rv=REDUNDANCY_VERSIONS)[:, 1], snr_db)
            both = torch.stack([soft[wrong], again], dim=1)
            wrong = (self._combining(both, rv=REDUNDANCY_VERSIONS) != data).any(dim=1)
        return [*counts, int(wrong.sum())][: self._transmissions]

    def _send(self, codewords: Tensor, snr_db: float) -> Tensor:
        symbols = self._mapper(codewords[:, self._repeated])
        soft = self._demapper(*self._channel.equalised(symbols, 10 ** (-snr_db / 10)))
        return torch.zeros(len(soft), self._coded).index_add_(1, self._repeated, soft)


class Channel:
    """A medium with white noise, and the receiver's channel estimator and equaliser."""

    def __init__(self, grid: ResourceGrid, medium: Medium) -> None:
        self._grid = grid
        self._medium = medium
        delays_s = torch.tensor(medium.delays_ns) * 1e-9
        powers = 10 ** (torch.tensor(medium.powers_db) / 10)
        powers /= powers.sum()
        speed_mps = medium.doppler_hz * LIGHT_MPS / CARRIER_HZ
        # Sionna has no EVA, so a TDL model gets its taps.
        self._tdl = TDL("A", 1e-7, CARRIER_HZ, min_speed=speed_mps, num_rx_ant=medium.antennas)
        self._tdl._scale_delays = False
        self._tdl._num_clusters = len(delays_s)
        self._tdl._delays = delays_s * 1e9
        self._tdl._mean_powers = powers.to(torch.complex64)

        # The covariances in frequency and in time, diagonalised for the Wiener filter
        steering = torch.exp(-2j * math.pi * grid.frequencies_hz[:, None] * delays_s)
        self._by_tone, self._tones = torch.linalg.eigh((steering * powers) @ steering.mH)
        lags_s = np.subtract.outer(range(grid.symbols), grid.pilot_symbols) / grid.symbols_per_s
        in_time = torch.tensor(j0(2 * np.pi * medium.doppler_hz * lags_s), dtype=torch.complex64)
        self._by_time, self._times = torch.linalg.eigh(in_time[grid.pilot_symbols])
        self._onto_data = in_time[grid.data_symbols] @ self._times

    def equalised(self, symbols: Tensor, noise: float) -> tuple[Tensor, Tensor]:
        """Return the unbiased MMSE estimate of each symbol, and the variance of its error."""
        grid = self._grid
        gain = self._gains(len(symbols))  # Shape (blocks, antennas, symbols, sub-carriers)
        awgn = complex_normal(gain.shape, noise)
        sent = symbols.reshape(len(symbols), 1, len(grid.data_symbols), -1)
        data = awgn[:, :, grid.data_symbols] + gain[:, :, grid.data_symbols] * sent
        estimate, error = self._wiener((awgn + gain)[:, :, grid.pilot_symbols], noise)
        energy = estimate.abs().square().sum(dim=1)
        combined = (estimate.conj() * data).sum(dim=1) / energy
        return combined.flatten(1), ((noise + error) / energy).flatten(1)

    def _gains(self, blocks: int) -> Tensor:
        grid = self._grid
        if not self._medium.doppler_hz:
            shape = (blocks, self._medium.antennas, grid.symbols, len(grid.frequencies_hz))
            return torch.ones(shape, dtype=torch.complex64)
        taps, delays_s = self._tdl(blocks, grid.symbols, grid.symbols_per_s)
        return cir_to_ofdm_channel(grid.frequencies_hz, taps, delays_s)[:, 0, :, 0, 0]

    def _wiener(self, pilots: Tensor, noise: float) -> tuple[Tensor, Tensor]:
        """Return the channel at the data symbols, and each symbol's mean squared error."""
        by_tone = self._by_tone.clamp(min=0)
        weights = by_tone / (self._by_time.clamp(min=0)[:, None] * by_tone + noise)
        modes = self._times.mH @ pilots @ self._tones.conj()
        explained = self._onto_data.abs().square() @ (weights * by_tone).mean(dim=1, keepdim=True)
        return self._onto_data @ (modes * weights) @ self._tones.T, (1 - explained).clamp(min=0)
