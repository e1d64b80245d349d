import pytest

from tests.app import App


@pytest.mark.parametrize(
    "text", ["", "{", "[]", "null", '{"version":1}', '{"version":"x"}', "[" * 100_000], ids=len
)
def test_a_damaged_document_is_set_aside(text):
    app = App("match=m", {"match:m": text})
    assert app.notices == ["storage.damaged"]
    assert app.storage == {"damaged:match:m": text}


def test_a_newer_document_is_left_alone_and_play_goes_on():
    newer = '{"version":2,"anything":true}'
    app = App("", {"match:m": newer})
    app.bridge.context.store.save("match:m", 1, {})
    app.send("open", fragment="play=two")
    app.tap("e3", "e4")
    assert (app.moves, app.notices) == (["e3-e4"], ["storage.newer"])
    assert app.storage["match:m"] == newer
