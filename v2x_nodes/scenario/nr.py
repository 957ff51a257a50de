"""The numbers of the NR sidelink that size a pool and its blocks (TS 38.214, Release 16)."""

import bisect
import math
from typing import NamedTuple

SUBCHANNEL_PRBS = (10, 12, 15, 20, 25, 50, 75, 100)
# TS 38.101-1 Table 5.3.2-1, by sub-carrier spacing in kHz and bandwidth in MHz
CARRIER_PRBS = {
    15: {10: 52, 20: 106, 30: 160, 40: 216},
    30: {10: 24, 20: 51, 30: 78, 40: 106},
    60: {10: 11, 20: 24, 30: 38, 40: 51},
}
SENSING_LAG_SLOTS = {15: 1, 30: 1, 60: 2}  # T_proc,0
PREPARING_SLOTS = {15: 3, 30: 5, 60: 9}  # T_proc,1
PSFCH_SYMBOLS = 3


class Mcs(NamedTuple):
    """A modulation order and its target code rate."""

    bits_per_symbol: int
    rate: float


# Table 5.1.3.1-1
MCS = [
    Mcs(order, rate / 1024)
    for order, rates in {
        2: (120, 157, 193, 251, 308, 379, 449, 526, 602, 679),
        4: (340, 378, 434, 490, 553, 616, 658),
        6: (438, 466, 517, 567, 616, 666, 719, 772, 822, 873, 910, 948),
    }.items()
    for rate in rates
]

# Table 5.1.3.2-1
_SMALL_SIZES = (
    *range(24, 193, 8), 208, 224, 240, 256, 272, 288, 304, 320, 336, 352, 368, 384, 408, 432, 456,
    480, 504, 528, 552, 576, 608, 640, 672, 704, 736, 768, 808, 848, 888, 928, 984, 1032, 1064,
    1128, 1160, 1192, 1224, 1256, 1288, 1320, 1352, 1416, 1480, 1544, 1608, 1672, 1736, 1800, 1864,
    1928, 2024, 2088, 2152, 2216, 2280, 2408, 2472, 2536, 2600, 2664, 2728, 2792, 2856, 2976, 3104,
    3240, 3368, 3496, 3624, 3752, 3824,
)  # fmt: skip
_PSCCH_ELEMENTS = 12 * 10 * 2  # 10 PRBs for 2 symbols
_SECOND_SCI_BITS = 35 + 24  # Format 2-A and its CRC


def transport_block_bits(
    prbs: int, mcs: int, psfch: bool, dmrs_elements: int = 18, beta: float = 2.5
) -> int:
    """Clause 8.1.3.2, for 14 symbols, one layer and no further overhead.

    `dmrs_elements` are those of one PRB, and `beta` is the offset of the second-stage SCI.
    """
    order, rate = MCS[mcs]
    symbols = 14 - 2 - (PSFCH_SYMBOLS if psfch else 0)  # Without the AGC and guard symbols
    elements = (12 * symbols - dmrs_elements) * prbs - _PSCCH_ELEMENTS
    elements -= min(math.ceil(_SECOND_SCI_BITS * beta / (2 * rate)), elements)
    bits = max(elements * rate * order, 1)
    if bits <= _SMALL_SIZES[-1]:
        unit = 2 ** max(3, math.floor(math.log2(bits)) - 6)
        return _SMALL_SIZES[bisect.bisect_left(_SMALL_SIZES, unit * math.floor(bits / unit))]
    unit = 2 ** (math.floor(math.log2(bits - 24)) - 5)
    with_crc = max(3840, unit * math.floor((bits - 24) / unit + 0.5)) + 24
    if rate <= 1 / 4:
        segments = math.ceil(with_crc / 3816)
    else:
        segments = math.ceil(with_crc / 8424) if with_crc - 24 > 8424 else 1
    return 8 * segments * math.ceil(with_crc / (8 * segments)) - 24
