"""Reading a recording back, and the QoS that it names."""

import shutil

import numpy as np
import pytest
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory
from rosbags.rosbag2.metadata import parse_qos

from support import ROOT, finished_run
from v2x_nodes.core.errors import BadInput
from v2x_nodes.results import cdr
from v2x_nodes.results.playback import Playback
from v2x_nodes.results.qos import RING_QOS, USERS_QOS

RELEASED_RUN = ROOT / "tests" / "released" / "6f023df" / "run_crossing"


def test_rosbag2s_form_of_the_qos_is_read_by_another_library_and_by_us(tmp_path):
    finished_run(tmp_path, "crossing", "--set=traffic.vehicles=3", "--duration=0.3", "--record")
    with (tmp_path / "recording.mcap").open("rb") as file:
        channels = make_reader(file).get_summary().channels.values()
    offered = {one.topic: parse_qos(one.metadata["offered_qos_profiles"])[0] for one in channels}
    assert {qos.reliability.name for qos in offered.values()} == {"RELIABLE"}
    assert offered.pop("/tf").durability.name == "VOLATILE"
    assert {qos.durability.name for qos in offered.values()} == {"TRANSIENT_LOCAL"}
    ours = {topic.name: topic.qos for topic in Playback(tmp_path).topics.values()}
    assert (ours["tf"], ours["v2x/traffic"]) == (USERS_QOS, RING_QOS)


def assert_holds(message, stored):
    """Each stored field has its value in the message, which may have more fields."""
    if isinstance(stored, list) and stored and hasattr(stored[0], "__slots__"):
        for one, other in zip(message, stored, strict=True):
            assert_holds(one, other)
    elif hasattr(stored, "__slots__"):
        for name in stored.__slots__:
            assert_holds(getattr(message, name), getattr(stored, name))
    else:
        np.testing.assert_array_equal(message, stored)


def test_a_released_recording_plays_whole_in_todays_messages():
    with (RELEASED_RUN / "recording.mcap").open("rb") as file:
        reader = make_reader(file, decoder_factories=[DecoderFactory()])
        stored = list(reader.iter_decoded_messages(log_time_order=False))
    for played, old in zip(Playback(RELEASED_RUN).messages(), stored, strict=True):
        assert f"/{played.topic}" == old.channel.topic
        assert played.time_s == old.message.log_time / 1e9
        if played.topic == "v2x/markers":
            assert played.data == old.message.data
        else:
            message = cdr.store().deserialize_cdr(played.data, old.schema.name)
            assert_holds(message, old.decoded_message)
    assert len(stored) == 9 * 70


def test_what_is_no_recording_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no such run"):
        Playback(tmp_path / "nowhere")
    with pytest.raises(BadInput, match="it has no recording, which --record makes"):
        Playback(tmp_path)
    whole = shutil.copyfile(RELEASED_RUN / "recording.mcap", file := tmp_path / "a").read_bytes()
    for contents in (b"", b"text" * 9, whole[: len(whole) // 2], whole[:900] + b"!" + whole[901:]):
        file.write_bytes(contents)
        with pytest.raises(BadInput, match="cut short, damaged or no MCAP file"):
            list(Playback(file).messages())
