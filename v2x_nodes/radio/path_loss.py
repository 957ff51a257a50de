"""Mean path loss in dB, and whether two vehicles see each other."""

import numpy as np

from v2x_nodes.arrays import Floats, Floats2D, Ints
from v2x_nodes.scenario.grid import STREET_HALF_WIDTH_M, STREETS_X_M, STREETS_Y_M

LIGHT_MPS = 3e8
VEHICLE_ANTENNA_M = 1.5
BASE_STATION_ANTENNA_M = 25.0
MIN_DISTANCE_M = 3.0


class WinnerB1:
    """WINNER+ B1 on a Manhattan grid, as TR 36.885 A.1.4 uses it between vehicles.

    All antennas stand at 1.5 m, and vehicles block nothing.
    """

    EFFECTIVE_HEIGHT_M = VEHICLE_ANTENNA_M - 1

    def __init__(self, carrier_ghz: float, stepped: bool = False) -> None:
        """`stepped` gives the curve of the research code behind most published figures.

        That uses the full antenna height beyond the breakpoint, where the loss steps down by 16.5 dB.
        """
        self._far_height_m = VEHICLE_ANTENNA_M if stepped else self.EFFECTIVE_HEIGHT_M
        self._log_f = np.log10(carrier_ghz)
        self.breakpoint_m = 4 * self.EFFECTIVE_HEIGHT_M**2 * carrier_ghz * 1e9 / LIGHT_MPS

    def line_of_sight_db(self, distance_m: Floats) -> Floats:
        """Up to the breakpoint, 22.7 log d + 27 + 20 log f.

        Beyond it, 40 log d + 7.56 − 34.6 log h + 2.7 log f.
        """
        distance_m = np.maximum(distance_m, MIN_DISTANCE_M)
        log_d = np.log10(distance_m)
        near = 22.7 * log_d + 27.0 + 20 * self._log_f
        far = 40 * log_d + 7.56 - 2 * 17.3 * np.log10(self._far_height_m) + 2.7 * self._log_f
        return np.where(distance_m <= self.breakpoint_m, near, far)

    def round_corner_db(self, leg1_m: Floats, leg2_m: Floats) -> Floats:
        """The lesser of the losses from either end, given the two legs along the streets."""
        return np.minimum(self._one_way_db(leg1_m, leg2_m), self._one_way_db(leg2_m, leg1_m))

    def _one_way_db(self, along_m: Floats, across_m: Floats) -> Floats:
        """LOS(a) + 17.9 − 12.5 n + 10 n log b + 3 log f, with n = max(2.8 − 0.0024 a, 1.84)."""
        n = np.maximum(2.8 - 0.0024 * along_m, 1.84)
        across_db = 10 * n * np.log10(np.maximum(across_m, MIN_DISTANCE_M))
        return self.line_of_sight_db(along_m) + 17.9 - 12.5 * n + across_db + 3 * self._log_f


def v2i_loss_db(ground_distance_m: Floats) -> Floats:
    """128.1 + 37.6 log R, with R in km between the antennas (TR 36.885 A.1.4)."""
    distance_m = np.hypot(ground_distance_m, BASE_STATION_ANTENNA_M - VEHICLE_ANTENNA_M)
    return 128.1 + 37.6 * np.log10(distance_m / 1000)


def streets_at(position_m: Floats2D) -> Ints:
    """Return one bit for each street that a point lies on. Points that share one see each other."""
    offset_m = np.hstack([position_m[:, :1] - STREETS_X_M, position_m[:, 1:] - STREETS_Y_M])
    return (np.abs(offset_m) <= STREET_HALF_WIDTH_M) @ (1 << np.arange(offset_m.shape[1]))
