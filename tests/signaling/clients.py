"""Clients that know a service only by its port."""

import json
import socket
from itertools import count

import httpx
from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect
from websockets.uri import parse_uri

from dama.online import wire
from tests.programs import wait_until

PATIENCE = 60
_serials = count()


def new_token():
    """A key, or a device's name, that no other test has used."""
    return wire.digest(f"token {next(_serials)}")


def new_ip():
    """An address of loopback that no other test has used."""
    high, low = divmod(next(_serials), 250)
    return f"127.1.{high}.{low + 1}"


def frame(opcode, data, fin=True):
    return Frame(opcode, data, fin).serialize(mask=True)


JUNK_FRAMES = {
    "not UTF-8": frame(Opcode.TEXT, b"\xff\xfe"),
    "not UTF-8, and gone": frame(Opcode.TEXT, b"\xff") + frame(Opcode.CLOSE, b""),
    "unknown opcode": b"\x83\x80\0\0\0\0",
    "continuation of nothing": frame(Opcode.CONT, b"more"),
}


class Client:
    def __init__(self, connection, key):
        self.connection = connection
        self.key = key
        self.address = wire.address_of(key)

    def send(self, **message):
        self.connection.send(json.dumps(message, ensure_ascii=False))

    def receive(self):
        return json.loads(self.connection.recv(timeout=PATIENCE))

    def drain(self):
        """All that arrives before the answer to a ping."""
        self.send(type="ping", stamp=7)
        return list(iter(self.receive, {"type": "pong", "stamp": 7}))

    def close_reason(self):
        while (message := self.receive())["type"] != "bye":
            pass
        return message["reason"]

    def knock(self, room):
        self.send(type="knock", room=room)
        return self.receive()["state"]

    def post(self, sign):
        self.send(type="post", sign=sign)
        self.drain()

    def seek(self, device=None):
        """Gives the address of the opponent, if there is one at once."""
        self.send(type="seek", device=device or new_token())
        return next((message["peer"] for message in self.drain()), None)


class Endpoint:
    """A service's port. What is opened through it is closed with `stack`."""

    def __init__(self, port, stack):
        self.port = port
        self.host = f"127.0.0.1:{port}"
        self._stack = stack

    def open_tcp(self, ip="127.0.0.1"):
        """With a small window, so that a client that does not read is soon felt."""
        tcp = self._stack.enter_context(socket.socket())
        tcp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 16_384)
        tcp.settimeout(PATIENCE)
        tcp.bind((ip, 0))
        tcp.connect(("127.0.0.1", self.port))
        return tcp

    def dial(self, key=None, ip="127.0.0.1", path="/signal", **options):
        connection = connect(
            f"ws://{self.host}{path}",
            proxy=None,
            source_address=(ip, 0),
            open_timeout=PATIENCE,
            close_timeout=1,
            ping_interval=None,
            compression=None,
            max_queue=None,
            **options,
        )
        return Client(self._stack.enter_context(connection), key or new_token())

    def visit(self, key=None, **options):
        client = self.dial(key, **options)
        client.send(v=wire.VERSION, key=client.key)
        assert client.receive()["type"] == "welcome"
        return client

    def visit_and_stop_reading(self, key=None):
        """Gives the address and the TCP socket of a client that reads nothing after `welcome`."""
        key, tcp = key or new_token(), self.open_tcp()
        protocol = ClientProtocol(parse_uri(f"ws://{self.host}/signal"))
        protocol.send_request(protocol.connect())
        hello = frame(Opcode.TEXT, json.dumps({"v": wire.VERSION, "key": key}).encode())
        for words in (b"".join(protocol.data_to_send()), hello):
            tcp.sendall(words)
            while not protocol.events_received():
                protocol.receive_data(tcp.recv(4096))
        return wire.address_of(key), tcp

    def get(self, path, **options):
        return httpx.get(f"http://{self.host}{path}", trust_env=False, timeout=PATIENCE, **options)

    def health(self):
        return self.get("/health").json()

    def wait_for_connections(self, number):
        wait_until(lambda: self.health()["connections"] == number)
