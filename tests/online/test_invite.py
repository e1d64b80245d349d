from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dama import Rules
from dama.errors import LinkError
from dama.online import wire
from dama.online.invite import Invite, _pack

INVITE = Invite.from_key(wire.digest("key"), Rules.TOURNAMENT)


@given(st.integers(), st.sampled_from(Rules))
def test_a_code_is_letters_and_digits_and_reads_back(seed, rules):
    invite = Invite.from_key(wire.new_key(Random(seed)), rules)
    assert invite.code.isalnum()
    assert Invite.from_code(invite.code) == Invite.from_code(f"{invite.code}).") == invite


def test_every_cut_and_every_changed_character_is_noticed():
    code = INVITE.code
    for at in range(len(code)):
        for mangled in (code[:at], code[:at] + "!" + code[at + 1 :], code[:at] + code[at + 1 :]):
            with pytest.raises(LinkError, match="cut short"):
                Invite.from_code(mangled)


@given(st.text())
def test_other_text_is_no_invite(text):
    with pytest.raises(LinkError):
        Invite.from_code(text)


def test_an_invite_of_another_version_asks_for_an_update():
    with pytest.raises(LinkError, match="another version"):
        Invite.from_code(_pack(3, "whatever it may hold"))
