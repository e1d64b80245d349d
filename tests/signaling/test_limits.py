import json

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from dama.online import wire
from dama.signaling import Limits
from dama.signaling.admission import ConnectionLimiter, TokenBucket, network_of
from tests.programs import wait_until

ADDRESS = wire.digest("anyone")


@pytest.mark.parametrize(
    "message",
    [
        "not JSON",
        "[]",
        "[" * 5000,
        b"binary",
        json.dumps({"type": "dance"}),
        json.dumps({"type": "ping", "stamp": True}),
        json.dumps({"type": "send", "to": "*", "data": ""}),
        json.dumps({"type": "send", "to": ADDRESS, "data": {}}),
        json.dumps({"type": "send", "to": ADDRESS, "data": "x" * wire.MAX_MESSAGE}),
        json.dumps({"type": "send", "to": ADDRESS, "data": "ğ" * 5000}, ensure_ascii=False),
        json.dumps({"type": "post", "sign": "<b>"}),
    ],
    ids=range(11),
)
def test_a_malformed_message_ends_the_connection(start, message):
    visitor = start().visit()
    visitor.connection.send(message)
    assert visitor.close_reason() == "malformed"


def test_another_version_is_told_so(start):
    visitor = start().dial()
    visitor.send(v=wire.VERSION + 1, greeting="of a shape unknown today")
    assert visitor.close_reason() == "version"


def test_a_flood_ends_the_connection(start):
    visitor = start(limits=Limits(messages_per_second=0.001, message_burst=5)).visit()
    for _ in range(5):
        assert visitor.drain() == []
    visitor.send(type="ping", stamp=1)
    assert visitor.close_reason() == "rate"


def test_a_socket_that_never_says_hello_is_closed(start):
    assert start(limits=Limits(hello_seconds=0.1)).dial().close_reason() == "idle"


def test_a_socket_that_falls_silent_is_closed(start):
    assert start(limits=Limits(hello_seconds=2, idle_seconds=0.1)).visit().close_reason() == "idle"


@pytest.mark.parametrize("limit", ["connections", "connections_per_ip"])
def test_a_full_service_says_so_and_admits_again_when_someone_leaves(start, limit):
    instance = start(limits=Limits(**{limit: 2}, arrivals_per_second=1e6))
    first, _ = instance.visit(), instance.visit()
    assert instance.dial().close_reason() == "busy"
    first.connection.close()

    def health():
        return httpx.get(f"http://{instance.host}/health", trust_env=False, timeout=30).json()

    wait_until(lambda: health()["connections"] == 1)
    instance.visit()
    assert health() == {
        "healthy": True,
        "protocol": 1,
        "connections": 2,
        "turned_away": {"busy": 1},
    }


def test_only_our_own_pages_and_listed_origins_may_connect(start):
    instance = start(origins=("https://dama.example",))
    instance.visit(origin=f"http://{instance.host}")
    instance.visit(origin="https://dama.example")
    for origin in ("https://dama.example.test", "http://dama.example", "null"):
        with pytest.raises(InvalidStatus, match="403"):
            instance.dial(origin=origin)
    start(origins=("*",)).visit(origin="https://any.example")


def test_no_stun_or_turn_server_is_named_by_default(start):
    visitor = start().visit()
    visitor.send(type="ice")
    assert visitor.receive() == {"type": "ice", "servers": []}


def test_a_token_bucket_refills_up_to_its_burst():
    bucket = TokenBucket(rate=2, burst=3, now=0)
    assert [bucket.spend(0) for _ in range(4)] == [True, True, True, False]
    assert [bucket.spend(0.5) for _ in range(2)] == [True, False]
    assert sum(bucket.spend(1000) for _ in range(10)) == 3


def test_a_thousand_phones_behind_one_address_may_arrive_at_once():
    limiter = ConnectionLimiter(Limits())
    assert all(limiter.enter("carrier", 0) for _ in range(1000))
    assert not limiter.enter("carrier", 0)
    assert limiter.enter("elsewhere", 0)


def test_coming_and_going_is_limited_too():
    limiter = ConnectionLimiter(Limits(connections_per_ip=1, arrivals_per_second=1))
    assert limiter.enter("restless", 0)
    limiter.leave("restless")
    assert not limiter.enter("restless", 0.5)
    assert limiter.enter("restless", 1)


def test_one_ipv6_customer_counts_as_one_network():
    assert network_of("2001:db8::1") == network_of("2001:db8::ffff:2") != network_of("2001:db8:1::")
    assert network_of("::ffff:192.0.2.7") == network_of("192.0.2.7")
