"""A block-size policy. In this folder: v2x run manhattan --set tbs=by_load:ByLoad"""

from v2x_nodes.agents.block_size import BlockSizePolicy


class ByLoad(BlockSizePolicy):
    """Sends the smallest block for a risky driver or on a busy channel, and else the largest."""

    def choose(self, channel, driver):
        return self.sizes_bits[0 if driver.risk_class < 5 or channel.cbr > 0.1 else -1]
