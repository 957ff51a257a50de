"""recording.mcap: the topics of each step, streamed to disk in the form that `ros2 bag` writes."""

from pathlib import Path
from typing import Any

from mcap.data_stream import RecordBuilder
from mcap.records import DataEnd, Footer
from mcap.writer import MCAP0_MAGIC, Writer

from v2x_nodes.core.files import GrowingFile
from v2x_nodes.results import cdr, codec
from v2x_nodes.results.qos import RING_QOS, USERS_QOS, Qos
from v2x_nodes.results.scene import Scene
from v2x_nodes.results.vehicle_topics import (
    TF_TYPE,
    MessageData,
    VehicleTopics,
    transforms,
    vehicle_topic,
)
from v2x_nodes.scenario.clock import STEP_MS, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.record import StepRecord
from v2x_nodes.vehicles.services.messages import Receptions

CITY_EVERY_STEPS = steps_in(10)


def _ending_without_index() -> bytes:
    records = RecordBuilder()
    DataEnd(data_section_crc=0).write(records)
    Footer(summary_start=0, summary_offset_start=0, summary_crc=0).write(records)
    return bytes(records.end()) + MCAP0_MAGIC


class Recording:
    """The file is valid MCAP after each `flush`, and `close` adds its index.

    Within a step, messages are in the order of a live run. The first step declares every topic.
    """

    def __init__(self, path: Path, scenario: Scenario) -> None:
        self._scene = Scene(scenario)
        self._tick_ms = 1000 // scenario.ego.clock_hz
        self._egos = {name: VehicleTopics(name, scenario) for name in scenario.traffic.egos}
        self._data = MessageData()
        self._file = GrowingFile(path, _ending_without_index())
        self._writer = Writer(self._file)
        self._writer.start(profile="ros2", library="v2x_nodes")
        self._channels: dict[str, int] = {}
        self._time_ms = 0
        self._declare("clock", "rosgraph_msgs/Clock", RING_QOS)
        self._declare("v2x/markers", "visualization_msgs/MarkerArray", RING_QOS)
        self._declare("tf", TF_TYPE, USERS_QOS)
        for name, ego in self._egos.items():
            for topic, kind in ego.types.items():
                self._declare(vehicle_topic(name, topic), kind, USERS_QOS)

    def add(self, record: StepRecord) -> None:
        traffic = record.traffic
        start_ms = traffic.step * STEP_MS
        rows = {name: traffic.name.index(name) for name in self._egos if name in traffic.name}
        self._tick(start_ms)
        self._write_part("v2x/traffic", traffic)
        self._write_part("v2x/outbox", record.outbox)
        for name, row in rows.items():
            self._write(vehicle_topic(name, "odom"), self._egos[name].odom(traffic, row))
        self._write_part("v2x/block_sizes", record.sizes)
        self._write_part("v2x/receptions", record.receptions)
        self._write_part("v2x/measurements", record.measurements)
        self._write_part("v2x/feedback", record.feedback)
        self._data.add_step(record.outbox)
        for name, row in rows.items():
            self._write_received(name, traffic.vehicle[row], record.receptions)
        self._write_part("v2x/driver_commands", record.commands)
        self._write("tf", transforms(traffic))
        self._write_scene(record)
        for time_ms in range(start_ms + self._tick_ms, start_ms + STEP_MS, self._tick_ms):
            self._tick(time_ms)

    def flush(self) -> None:
        self._writer.flush()
        self._file.commit()

    def close(self) -> None:
        self._writer.finish()
        self._file.commit(last=True)

    def _tick(self, time_ms: int) -> None:
        self._time_ms = time_ms
        self._write("clock", cdr.serialised(cdr.kind("rosgraph_msgs/Clock")(cdr.time_at(time_ms))))

    def _write_part(self, topic: str, part: Any) -> None:
        if topic not in self._channels:
            self._declare(topic, f"v2x_msgs/{type(part).__name__}", RING_QOS)
        self._write(topic, codec.encode(part))

    def _write_received(self, name: str, number: int, receptions: Receptions) -> None:
        ego = self._egos[name]
        for topic, message in ego.received(number, receptions, self._data, ego.types):
            self._write(vehicle_topic(name, topic), message)

    def _write_scene(self, record: StepRecord) -> None:
        traffic = record.traffic
        self._scene.note_crashes(traffic)
        with_city = traffic.step % CITY_EVERY_STEPS == 0
        scene = self._scene.draw(traffic, record.receptions, record.commands.warnings, with_city)
        self._write("v2x/markers", cdr.serialised(scene))

    def _declare(self, topic: str, kind: str, qos: Qos) -> None:
        name = cdr.kind(kind).__msgtype__
        text, _ = cdr.store().generate_msgdef(name, ros_version=2)
        schema = self._writer.register_schema(name, "ros2msg", text.encode())
        self._channels[topic] = self._writer.register_channel(
            f"/{topic}", "cdr", schema, qos.as_metadata()
        )

    def _write(self, topic: str, data: bytes) -> None:
        time_ns = self._time_ms * 1_000_000
        step = self._time_ms // STEP_MS
        self._writer.add_message(self._channels[topic], time_ns, data, time_ns, step)
