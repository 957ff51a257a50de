"""What one step leaves."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from v2x_nodes.agents.block_size import BlockSizes
from v2x_nodes.core.arrays import Ints2D
from v2x_nodes.radio.contract import Feedback, Measurements
from v2x_nodes.sim.incidents import Incident
from v2x_nodes.sim.tally import Tally
from v2x_nodes.traffic.state import DriverCommands, Traffic, Warnings
from v2x_nodes.vehicles.services.messages import Outbox, Receptions

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class StepRecord:
    """One step of 100 ms. The first seven parts have the fields of their messages in v2x_msgs.

    Attributes:
        traffic: The true state of the road.
        outbox: What the vehicles handed to their radios.
        sizes: The block sizes that were chosen.
        receptions: What was decoded.
        measurements: What each radio measured.
        feedback: What senders learned by HARQ.
        commands: The warnings that sound, and the braking that they cause.
        usage: Transmissions, by slot and sub-channel.
        incidents: The crashes, and the near misses that are over.
        new_warnings: Those that began.
        tally: What the step adds to the KPIs, which is nothing in the warm-up.
        packets: Where the step is traced, the rows of the packets that it counts.
    """

    traffic: Traffic
    outbox: Outbox
    sizes: BlockSizes
    receptions: Receptions
    measurements: Measurements
    feedback: Feedback
    commands: DriverCommands
    usage: Ints2D
    incidents: list[Incident]
    new_warnings: Warnings
    tally: Tally
    packets: "pd.DataFrame | None"
