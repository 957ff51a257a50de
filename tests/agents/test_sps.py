"""`sps` in whole runs. tests/radio has the rules of the MAC beneath it."""

import pytest

from support import manhattan_nr, run_kpis
from v2x_nodes.scenario.loading import load_scenario
from v2x_nodes.studies import mode2
from v2x_nodes.studies.mode4 import TOLERANCE, Row, comparison, settings_of
from v2x_nodes.studies.parallel import episode_tally


@pytest.mark.parametrize(
    "messages",
    ["{bytes: 500}", "{bytes: 190, harq: nack_only}", "{bytes: 300, rate_hz: 50}", "{etsi: true}"],
)
def test_sps_sends_messages_whose_width_varies_with_the_block_size(messages):
    scenario = manhattan_nr("duration_s=2", f"messages={messages}")
    assert run_kpis(scenario, 1)["prr"] > 0.5


def test_sensing_loses_less_to_interference_than_random_selection():
    common = (
        "traffic.vehicles=150",
        "duration_s=3",
        "warm_up_s=1.5",
        "tbs=fixed",
        "radio.subchannels=2",
    )
    sps, random = (run_kpis(manhattan_nr(*common, f"allocator={a}"), 5) for a in ("sps", "random"))
    assert sps["loss_interference"] < 0.8 * random["loss_interference"]


@pytest.mark.parametrize("row", [Row(200, 10, 20, 4), Row(100, 20, 20, 4)], ids=str)
def test_mode_4_gives_the_published_curve(row):
    scenario = load_scenario(
        "mode4_highway", [*settings_of(row), "traffic.vehicles=1200", "seed=9000"]
    )
    tally = episode_tally(scenario, 0)
    assert comparison(row, [tally]).furthest_outside()[0] <= TOLERANCE


@pytest.mark.parametrize("row", [mode2.Row(4, 100), mode2.Row(11, 100)], ids=str)
def test_mode_2_gives_the_curve_of_wilabv2xsim(row):
    scenario = load_scenario("mode2_highway", [*mode2.settings_of(row), "seed=9000"])
    curve = mode2.curve_of(row, [episode_tally(scenario, episode) for episode in range(2)])
    assert abs(mode2.furthest_off(row, curve)[0]) <= mode2.TOLERANCE
