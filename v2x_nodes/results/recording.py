"""recording.mcap: the topics of each step, streamed to disk in the form that `ros2 bag` writes."""

from pathlib import Path
from typing import Any

from mcap.data_stream import RecordBuilder
from mcap.records import DataEnd, Footer
from mcap.writer import MCAP0_MAGIC, Writer

from v2x_nodes.core.files import GrowingFile
from v2x_nodes.results import cdr, codec
from v2x_nodes.results.scene import Scene
from v2x_nodes.scenario.clock import STEP_MS, steps_in
from v2x_nodes.scenario.settings import Scenario
from v2x_nodes.sim.record import StepRecord

CITY_EVERY_STEPS = steps_in(10)


def _ending_without_index() -> bytes:
    records = RecordBuilder()
    DataEnd(data_section_crc=0).write(records)
    Footer(summary_start=0, summary_offset_start=0, summary_crc=0).write(records)
    return records.end() + MCAP0_MAGIC


class Recording:
    """The file is valid MCAP after each `flush`, and `close` adds its index."""

    def __init__(self, path: Path, scenario: Scenario) -> None:
        self._scene = Scene(scenario)
        self._file = GrowingFile(path, _ending_without_index())
        self._writer = Writer(self._file)
        self._writer.start(profile="ros2", library="v2x_nodes")
        self._channels: dict[str, int] = {}

    def add(self, record: StepRecord) -> None:
        traffic = record.traffic
        step = traffic.step
        parts = {
            "/v2x/traffic": traffic,
            "/v2x/outbox": record.outbox,
            "/v2x/block_sizes": record.sizes,
            "/v2x/receptions": record.receptions,
            "/v2x/measurements": record.measurements,
            "/v2x/feedback": record.feedback,
            "/v2x/driver_commands": record.commands,
        }
        self._write_standard(
            "/clock", cdr.kind("rosgraph_msgs/Clock")(cdr.time_at(step * STEP_MS)), step
        )
        for topic, part in parts.items():
            self._write(topic, f"v2x_msgs/msg/{type(part).__name__}", codec.encode(part), step)
        self._scene.note_crashes(traffic)
        with_city = step % CITY_EVERY_STEPS == 0
        scene = self._scene.draw(traffic, record.receptions, record.commands.warnings, with_city)
        self._write_standard("/v2x/markers", scene, step)

    def flush(self) -> None:
        self._writer.flush()
        self._file.commit()

    def close(self) -> None:
        self._writer.finish()
        self._file.commit(last=True)

    def _write_standard(self, topic: str, message: Any, step: int) -> None:
        self._write(topic, message.__msgtype__, cdr.serialised(message), step)

    def _write(self, topic: str, kind: str, data: bytes, step: int) -> None:
        if topic not in self._channels:
            text, _ = cdr.store().generate_msgdef(kind, ros_version=2)
            schema = self._writer.register_schema(kind, "ros2msg", text.encode())
            self._channels[topic] = self._writer.register_channel(
                topic, "cdr", schema, {"offered_qos_profiles": ""}
            )
        time_ns = step * STEP_MS * 1_000_000
        self._writer.add_message(self._channels[topic], time_ns, data, time_ns, step)
