"""Mail, rooms and the queue behave alike in one process and across two instances on Redis."""

import time

import httpx

from dama.online import wire
from tests.programs import wait_until

PHONE, LAPTOP, TABLET = (wire.digest(name) for name in ("phone", "laptop", "tablet"))


def knock(visitor, room):
    visitor.send(type="knock", room=room)
    return visitor.receive()["state"]


def post(host, sign):
    host.send(type="post", sign=sign)
    host.drain()


def seek(visitor, device):
    visitor.send(type="seek", device=device)
    return visitor.drain()


def health(instance):
    return httpx.get(f"http://{instance.host}/health", trust_env=False, timeout=30)


def test_mail_arrives_in_order_and_names_its_true_sender(two_doors):
    one, other = two_doors()
    sender, receiver, bystander = one.visit(), other.visit(), other.visit()
    for number in range(20):
        sender.send(type="send", to=receiver.address, by=bystander.address, data=str(number))
    sender.drain()
    assert receiver.drain() == [
        {"type": "mail", "by": sender.address, "data": str(number)} for number in range(20)
    ]
    assert bystander.drain() == []


def test_mail_for_someone_absent_is_not_kept(two_doors):
    one, other = two_doors()
    sender = one.visit()
    sender.send(type="send", to=wire.address_of(PHONE), data="hello")
    sender.drain()
    assert other.visit(PHONE).drain() == []


def test_the_newest_socket_takes_over_an_address(two_doors):
    one, other = two_doors()
    old = one.visit()
    new = other.visit(old.key)
    assert old.close_reason() == "replaced"
    sender = one.visit()
    sender.send(type="send", to=new.address, data="hello")
    assert new.receive()["data"] == "hello"


def test_a_room_outlives_its_host_s_socket_and_admits_one_guest(two_doors):
    one, other = two_doors()
    host, guest, third = one.visit(), other.visit(), other.visit()
    assert knock(guest, host.address) == "unknown"
    post(host, "open")
    host.connection.close()
    assert knock(guest, host.address) == "open"
    host = one.visit(host.key)
    post(host, guest.address)
    post(third, "open")
    assert (knock(guest, host.address), knock(third, host.address)) == ("open", "full")
    post(host, "closed")
    assert knock(guest, host.address) == "closed"


def test_idle_rooms_expire(two_doors):
    one, other = two_doors(room_seconds=0.1)
    host = one.visit()
    post(host, "open")
    time.sleep(0.2)
    assert knock(other.visit(), host.address) == "unknown"


def test_the_oldest_room_makes_way_when_there_are_too_many(two_doors):
    one, other = two_doors(rooms=2)
    hosts = [one.visit() for _ in range(3)]
    for host in hosts:
        post(host, "open")
    visitor = other.visit()
    assert [knock(visitor, host.address) for host in hosts] == ["unknown", "open", "open"]


def test_the_queue_pairs_the_longest_waiter_and_never_one_device_with_itself(two_doors):
    one, other = two_doors(queue_seconds=600)
    first_tab, second_tab, stranger = one.visit(), one.visit(), other.visit()
    assert seek(first_tab, PHONE) == seek(second_tab, PHONE) == seek(first_tab, PHONE) == []
    assert seek(stranger, LAPTOP) == [{"type": "paired", "peer": first_tab.address, "first": False}]
    assert first_tab.drain() == [{"type": "paired", "peer": stranger.address, "first": True}]
    assert second_tab.drain() == []


def test_a_request_that_crosses_its_own_pairing_does_not_join_the_queue_again(two_doors):
    one, other = two_doors(queue_seconds=600)
    first = one.visit()
    seek(first, PHONE)
    assert seek(other.visit(), LAPTOP)
    seek(first, PHONE)
    assert seek(other.visit(), TABLET) == []


def test_the_queue_forgets_one_who_hangs_up(two_doors):
    one, other = two_doors(queue_seconds=600)
    leaver = one.visit()
    seek(leaver, PHONE)
    leaver.connection.close()
    wait_until(lambda: health(one).json()["connections"] == 0)
    assert seek(other.visit(), LAPTOP) == []


def test_the_queue_forgets_one_who_falls_silent(two_doors):
    one, other = two_doors(queue_seconds=0.1)
    seek(one.visit(), PHONE)
    time.sleep(0.2)
    assert seek(other.visit(), LAPTOP) == []


def test_losing_redis_closes_every_socket_and_the_service_recovers(redis, start, caplog):
    instance = start(redis_url=redis.url)
    visitor = instance.visit()
    redis.stop()
    assert visitor.close_reason() == "unavailable"
    assert health(instance).status_code == 503
    redis.start()
    wait_until(lambda: health(instance).status_code == 200)
    assert instance.visit(visitor.key).drain() == []
    assert "Redis cannot be reached" in caplog.text
    assert visitor.address not in caplog.text
