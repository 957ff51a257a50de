"""The recording, the capture and the report, each read by an independent reader."""

import re
import shutil
import struct
import subprocess
from collections import Counter

import numpy as np
import pyproj
import pytest
from mcap.reader import make_reader
from mcap_ros2.decoder import DecoderFactory

from support import finished_run, manhattan, own_scenario, parked, table
from v2x_nodes.vehicles.fleet import Fleet


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")


def test_the_recording_holds_every_step_of_every_topic(tmp_path):
    unit = "--set=roadside_units=[{junction: centre}]"
    finished_run(tmp_path, "crossing", "--set=traffic.vehicles=6", unit, "--record")
    with (tmp_path / "recording.mcap").open("rb") as file:
        reader = make_reader(file, validate_crcs=True, decoder_factories=[DecoderFactory()])
        messages = [
            (channel.topic, message) for _, channel, _, message in reader.iter_decoded_messages()
        ]
    counts = Counter(topic for topic, _ in messages)
    assert (len(counts), set(counts.values())) == (10, {70})
    x_m = [x for topic, message in messages if topic == "/v2x/traffic" for x in message.x_m]
    assert x_m == pytest.approx(
        [float(row["x_m"]) for row in table(tmp_path, "vehicles")], abs=6e-4
    )
    groups = {marker.ns for marker in messages[-1][1].markers if marker.action == 0}
    assert groups >= {"streets", "buildings", "signals", "vehicles", "links", "roadside_units"}


def cam_steps(speeds_mps, turn_deg=0):
    """Count from a vehicle's entry. One that is there from the start has a random phase."""
    fleet = Fleet(manhattan("messages.etsi=true", "safety.position_error_m=0"), 1)
    fleet.begin_step(parked([]))
    steps = []
    x_m = 0
    for step, speed_mps in enumerate(speeds_mps):
        state = parked([(x_m, 0)], 1 + step)
        state.speed_mps[0] = speed_mps
        state.yaw_rad[0] = np.radians(turn_deg * step)
        x_m += speed_mps / 10
        outbox = fleet.begin_step(state).outbox
        steps += [step for data in outbox.data() if struct.unpack("!HH", data[:4]) == (2001, 0)]
    return steps


def test_cams_follow_the_generation_rules():
    assert cam_steps([0] * 25) == [0, 10, 20]
    assert cam_steps([14] * 10) == [0, 3, 6, 9]
    assert cam_steps([0] * 5, turn_deg=2.1) == [0, 2, 4]
    # A change sets the interval, which three more CAMs keep.
    assert cam_steps([0, 0, *[0.6] * 20]) == [0, 2, 4, 6, 8, 18]


@needs("tshark")
def test_tshark_decodes_the_capture_to_the_runs_motion(tmp_path):
    exact = [
        "--set=messages.etsi=true",
        "--set=safety.position_error_m=0",
        "--set=traffic.vehicles=5",
    ]
    assert finished_run(tmp_path, "crossing", *exact)["kpis"]["prr"] > 0.8

    def fields(wanted, *names):
        command = ["tshark", "-n", "-r", tmp_path / "etsi.pcap", "-Y", wanted, "-T", "fields"]
        text = subprocess.check_output([*command, *(f"-e{name}" for name in names)], text=True)
        return np.array([line.split("\t") for line in text.splitlines()], float)

    assert len(fields("_ws.malformed || _ws.expert.severity >= error || !its", "frame.number")) == 0
    # A frame is 14 bytes of Ethernet, the GeoNetworking header, and what that counts as payload.
    for port, header_type, header_bytes in [(2001, "0x50", 40), (2002, "0x40", 56)]:
        frames = fields(
            f"btpb.dstport == {port} && geonw.ch.htype == {header_type}",
            "frame.len",
            "geonw.ch.plength",
        )
        assert set(frames[:, 0] - frames[:, 1]) == {14 + header_bytes}
    assert {(0, 98, 2)} <= set(
        map(
            tuple,
            fields("btpb.dstport == 2002", "its.stationID", "its.causeCode", "its.subCauseCode"),
        )
    )
    names = (
        "its.stationID",
        "cam.generationDeltaTime",
        "its.longitude",
        "its.latitude",
        "its.speedValue",
        "its.headingValue",
    )
    cams = fields("btpb.dstport == 2001", *names)
    truth = {
        (row["vehicle"], round(1000 * float(row["time_s"]))): row
        for row in table(tmp_path, "vehicles")
    }
    earth = pyproj.Geod(ellps="WGS84")
    assert len(cams) > 50
    for station, time_ms, longitude, latitude, speed, heading in cams:
        row = truth[f"veh{station:.0f}", time_ms]
        x_m, y_m, yaw_rad, speed_mps = (
            float(row[name]) for name in ("x_m", "y_m", "yaw_rad", "speed_mps")
        )
        bearing_deg, _, distance_m = earth.inv(-73.99, 40.75, longitude / 1e7, latitude / 1e7)
        front = complex(x_m, y_m) + 2.5 * np.exp(1j * yaw_rad)
        assert abs(distance_m * np.exp(1j * np.radians(90 - bearing_deg)) - front) < 0.011
        assert speed / 100 == pytest.approx(speed_mps, abs=0.006)
        assert abs((heading / 10 - 90 + np.degrees(yaw_rad) + 180) % 360 - 180) < 0.1


PROBE = """<script>
const inked = () =>
  pen.getImageData(0, 0, canvas.width, canvas.height).data.reduce((a, b) => a + b);
const seen = [slider.max, 30].map(frame => {
  slider.value = frame;
  slider.dispatchEvent(new Event("input"));
  return `${now.value}/${inked()}`;
});
const images = [...document.images].filter(image => image.naturalWidth).length;
document.title = ["probe", images, document.images.length, ...seen, data.names[0]].join("|");
</script>"""


@needs("chromium")
def test_the_report_works_offline_in_a_browser(tmp_path):
    config = own_scenario(tmp_path)
    finished_run(out := tmp_path / "out", config, "--set=allocator=greedy", "--duration=8")
    page = (out / "report.html").read_text(encoding="utf-8")
    assert not re.search(r"(src|href)=\"(?!data:)", page)
    probe = PROBE.replace("<script>", "<script>onload = () => {").replace("</script>", "}</script>")
    (out / "probed.html").write_text(page + probe, encoding="utf-8")
    browser = ["chromium", "--headless", "--no-sandbox", f"--user-data-dir={tmp_path / 'profile'}"]
    browser += ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]
    dom = subprocess.run(
        [*browser, "--dump-dom", out / "probed.html"], capture_output=True, text=True, timeout=120
    ).stdout
    loaded, images, last, early, name = re.search(r"<title>probe\|(.*)</title>", dom)[1].split("|")
    assert int(loaded) == int(images) >= 5
    assert (last.partition("/")[0], early.partition("/")[0]) == (
        "7.9 s, 5 vehicles",
        "3.0 s, 2 vehicles",
    )
    assert last.partition("/")[2] != early.partition("/")[2]
    assert name == "'=car.1"
