"""A warner. In this folder: v2x run rear_end --set safety.warner=nearness:Nearness"""

import numpy as np

from v2x_nodes.traffic.conflict import REAR_END
from v2x_nodes.traffic.state import Warnings
from v2x_nodes.vehicles.warner import Warner


class Nearness(Warner):
    """Warns of anything in the lane ahead that the vehicle would reach within 5 s."""

    def warn(self, own, tracks):
        me, other = own.take(tracks.own_row), tracks.heard.take(tracks.heard_row)
        apart = (other.x_m - me.x_m + 1j * (other.y_m - me.y_m)) * np.exp(-1j * me.yaw_rad)
        ttc_s = (apart.real - 5).clip(0) / (me.speed_mps - other.speed_mps).clip(0.01)
        due = (apart.real > 0) & (abs(apart.imag) < 2) & (ttc_s < 5)
        return Warnings(me.sender[due], other.sender[due], [REAR_END] * due.sum(), ttc_s[due])
