"""Read a run's recording back, with its messages in today's definitions."""

import contextlib
import functools
import struct
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from mcap import records
from mcap.exceptions import McapError
from mcap.stream_reader import StreamReader
from rosbags.convert.converter import migrate_bytes
from rosbags.typesys import Stores, get_types_from_msg, get_typestore
from zstandard import ZstdError

from v2x_nodes.core.errors import BadInput
from v2x_nodes.results import cdr
from v2x_nodes.results.qos import Qos
from v2x_nodes.results.run_folder import RunFolder


class RecordedTopic(NamedTuple):
    name: str  # Without the leading slash
    type: str  # Such as nav_msgs/Odometry
    qos: Qos


class RecordedMessage(NamedTuple):
    time_s: float
    topic: str
    data: bytes


class Playback:
    """A recording is read as a stream, since that of a killed run has no index.

    Args:
        run: A run folder, or its recording.

    Attributes:
        topics: Every topic of the recording, by its channel's id.
    """

    def __init__(self, run: Path) -> None:
        self._path = RunFolder(run).recording_file if run.is_dir() else run
        if not self._path.is_file():
            cause = "it has no recording, which --record makes" if run.is_dir() else "no such run"
            raise BadInput(f"{run}: {cause}")
        self.topics: dict[int, RecordedTopic] = {}
        self._migrations: dict[int, Callable[[bytes], bytes]] = {}
        self._read_first_step()
        if not self.topics:
            raise BadInput(f"{self._path}: it holds no message")

    def messages(self) -> Iterator[RecordedMessage]:
        for record in self._records():
            if isinstance(record, records.Message):
                data = self._migrations[record.channel_id](record.data)
                topic = self.topics[record.channel_id].name
                yield RecordedMessage(record.log_time / 1e9, topic, data)

    def _read_first_step(self) -> None:
        schemas = {}
        for record in self._records():
            match record:
                case records.Header() if record.library != "v2x_nodes":
                    raise BadInput(f"{self._path}: no run wrote it; play it with `ros2 bag play`")
                case records.Schema():
                    schemas[record.id] = record
                case records.Channel():
                    schema = schemas[record.schema_id]
                    self._migrations[record.id] = _migration(schema)
                    self.topics[record.id] = RecordedTopic(
                        record.topic.removeprefix("/"),
                        schema.name.replace("/msg/", "/"),
                        Qos.from_metadata(record.metadata),
                    )
                case records.Message() if record.sequence > 0:  # It is the step's number.
                    return

    def _records(self) -> Iterator[records.McapRecord]:
        with self._path.open("rb") as file, _refusing_damage(self._path):
            yield from StreamReader(file, validate_crcs=True).records


@contextlib.contextmanager
def _refusing_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except (McapError, ZstdError, struct.error, ValueError):
        raise BadInput(f"{path}: it is cut short, damaged or no MCAP file") from None


def _migration(schema: records.Schema) -> Callable[[bytes], bytes]:
    """A field that a message has gained since it was recorded is zero or empty."""
    today = cdr.store()
    stored = get_types_from_msg(schema.data.decode(), schema.name)
    if all(today.fielddefs.get(name) == fields for name, fields in stored.items()):
        return bytes
    then = get_typestore(Stores.EMPTY)
    then.register(stored)
    migrate = functools.partial(migrate_bytes, then, today, schema.name, schema.name, {})
    return lambda data: bytes(migrate(data, src_is2=True, dst_is2=True))
