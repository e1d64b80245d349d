"""Real services on loopback, and bare WebSocket clients for them."""

import json
import socket
import subprocess
import threading
from contextlib import ExitStack
from random import Random

import pytest
import uvicorn
from websockets.sync.client import connect

from dama.online import wire
from dama.signaling import Limits, Settings, create_app
from tests.programs import require, wait_until


class Visitor:
    def __init__(self, connection, key):
        self.connection = connection
        self.key = key
        self.address = wire.address_of(key)

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        return json.loads(self.connection.recv(timeout=30))

    def drain(self):
        """All that arrives before the answer to a ping."""
        self.send(type="ping", stamp=7)
        return list(iter(self.receive, {"type": "pong", "stamp": 7}))

    def close_reason(self):
        while (message := self.receive())["type"] != "bye":
            pass
        return message["reason"]


class Instance:
    def __init__(self, stack, settings, rng):
        self._stack, self._rng = stack, rng
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self.host = f"127.0.0.1:{listener.getsockname()[1]}"
        config = uvicorn.Config(create_app(settings), ws="websockets-sansio", log_config=None)
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        stack.callback(thread.join)
        stack.callback(setattr, server, "should_exit", True)

    def dial(self, key=None, **options):
        connection = connect(f"ws://{self.host}/signal", proxy=None, open_timeout=30, **options)
        return Visitor(self._stack.enter_context(connection), key or wire.new_key(self._rng))

    def visit(self, key=None, **options):
        visitor = self.dial(key, **options)
        visitor.send(v=wire.VERSION, key=visitor.key)
        assert visitor.receive() == {"type": "welcome"}
        return visitor


class RedisServer:
    def __init__(self, folder):
        self._path = folder / "redis.sock"
        self.url = f"unix://{self._path}"

    def start(self):
        command = [require("redis-server"), "--port", "0", "--unixsocket", self._path, "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=self._path.parent)
        wait_until(self._answers)

    def stop(self):
        self._process.kill()
        self._process.wait()

    def _answers(self):
        with socket.socket(socket.AF_UNIX) as probe:
            return probe.connect_ex(str(self._path)) == 0


@pytest.fixture
def redis(tmp_path_factory):
    server = RedisServer(tmp_path_factory.mktemp("redis"))
    server.start()
    yield server
    server.stop()


@pytest.fixture
def start():
    rng = Random(0)
    with ExitStack() as stack:
        yield lambda **settings: Instance(stack, Settings(**settings), rng)


@pytest.fixture(params=["memory", "redis"])
def two_doors(request):
    """Two ways into one service: the same process twice, or two instances that share a Redis."""
    url = request.getfixturevalue("redis").url if request.param == "redis" else None
    start = request.getfixturevalue("start")

    def open_doors(**limits):
        first = start(redis_url=url, limits=Limits(**limits))
        return first, start(redis_url=url, limits=Limits(**limits)) if url else first

    return open_doors
