"""The socket by which a run holds its namespace, and reaches the nodes that it did not fork.

It is an abstract Unix socket, so Linux frees its name and closes its connections however a process
ends. DDS would notice a dead node only after its lease, and cannot tell it from one in a debugger.

A connection carries JSON, in this order:

1. The run sends its `Job`.
2. The node sends an `Offer`, and the run answers with a refusal, which is empty if it accepts.
3. The run sends STOP when it ends, and the node sends its `Ending` when it does.
"""

import contextlib
import hashlib
import json
import os
import socket
import struct
from collections.abc import Iterator
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from v2x_nodes.core.errors import BadInput
from v2x_nodes.ros.graph import full_name

STOP = "stop"
_CREDENTIALS = struct.Struct("iII")  # A peer's process, user and group


class Offer(NamedTuple):
    node: str
    launched: bool  # Whether our launch file started it


class Ending(NamedTuple):
    status: int
    message: str


def place_of(namespace: str) -> str:
    return f"{full_name(namespace, 'v2x')} in ROS domain {os.environ.get('ROS_DOMAIN_ID') or 0}"


@contextlib.contextmanager
def holding(namespace: str) -> Iterator[socket.socket]:
    """Take the namespace, or refuse if another run has it. The socket does not listen yet."""
    place = place_of(namespace)
    with socket.socket(socket.AF_UNIX) as server:
        try:
            server.bind(_address(place))
        except OSError:
            raise BadInput(
                f"another run is using {place}; give this one a --namespace of its own"
            ) from None
        yield server


def accept(server: socket.socket) -> Connection | None:
    """Return a waiting node's connection, unless it is another user's."""
    peer, _ = server.accept()
    with peer:
        return _trusted(peer)


def connect(namespace: str) -> Connection | None:
    """Return a connection to this user's run in the namespace, if there is one."""
    with socket.socket(socket.AF_UNIX) as peer:
        if peer.connect_ex(_address(place_of(namespace))):
            return None
        return _trusted(peer)


def send(connection: Connection, value: object) -> None:
    """A peer that has gone is noticed by `receive`."""
    with contextlib.suppress(ConnectionError):
        connection.send_bytes(json.dumps(value).encode())


def receive(connection: Connection) -> Any:
    """Wait for the next value. Return None if the peer has gone."""
    try:
        return json.loads(connection.recv_bytes())
    except (EOFError, OSError):
        return None


def _address(place: str) -> bytes:
    """An address has room for 107 bytes, and a namespace may be longer."""
    return b"\0v2x " + hashlib.sha256(place.encode()).hexdigest().encode()


def _trusted(peer: socket.socket) -> Connection | None:
    """An abstract socket has no permissions, and a job names code to import and a folder."""
    credentials = peer.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, _CREDENTIALS.size)
    _, user, _ = _CREDENTIALS.unpack(credentials)
    return Connection(peer.detach()) if user == os.geteuid() else None
