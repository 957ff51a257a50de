"""The hazards that a DENM can tell of, and what a receiver makes of CAMs and DENMs."""

from dataclasses import replace

import numpy as np

from v2x_nodes.scenario.behaviours import SAFE_CLASS, risk_classes
from v2x_nodes.vehicles.services.messages import NEEDED_BITS, Beacons, Service

# Cause and sub-cause by TS 102 894-2, most urgent first. No cause stands for speed or distraction.
CAUSES = {
    "ignoring_signals": (98, 2),
    "wrong_way": (14, 2),
    "failure_to_yield": (98, 1),
    "improper_turn": (98, 3),
    "drowsy": (93, 0),
    "impaired": (93, 0),
    "vision_obscured": (18, 0),
}
EMERGENCY_BRAKE = (99, 1)
EMERGENCY_MPS2 = -5.0  # Harder braking than this sends it.
EMERGENCY_CLASS = 2  # As which it counts, both for its priority and for a receiver


def as_decoded(sent: Beacons) -> Beacons:
    """Return what the bytes of CAMs and DENMs tell a receiver.

    A CAM has the motion, and no risk. A DENM has its cause, and of the motion only the position,
    speed and heading. One whose cause is no behaviour is the emergency brake's, which tells the
    least that its sender is braking.
    """
    is_cam = sent.service == Service.CAM
    is_denm = sent.service == Service.DENM
    is_braking = is_denm & (sent.behaviours == 0)
    cut = sent.cut_to(np.where(is_cam, NEEDED_BITS["yaw_rate_radps"], 0))
    told_class = np.where(is_denm, risk_classes(sent.behaviours), SAFE_CLASS)
    return replace(
        cut,
        behaviours=sent.behaviours,
        risk_class=np.where(is_braking, EMERGENCY_CLASS, told_class),
        accel_mps2=np.where(is_braking, EMERGENCY_MPS2, cut.accel_mps2),
    )
