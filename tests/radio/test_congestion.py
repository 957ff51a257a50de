"""Congestion control: its limits, that they bind every policy, and that the load is steady."""

import numpy as np
import pytest

import v2x_nodes as v2x
from bench import Bench
from v2x_nodes.radio.access.sidelink.congestion import cr_limit, repeat_limit
