"""Every released name is still there, and takes the calls that it took."""

from lab.released.surface import describe
from tests.released.subset import cut_to

BY_POSITION = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")


def broken_calls(released, today, hold_defaults):
    by_name = {parameter["name"]: parameter for parameter in today}
    for place, old in enumerate(released):
        if (new := by_name.pop(old["name"], None)) is None:
            yield f"{old['name']} is gone"
        elif new["kind"] not in (old["kind"], "POSITIONAL_OR_KEYWORD"):
            yield f"{old['name']} is passed in another way"
        elif old["kind"] in BY_POSITION and today.index(new) != place:
            yield f"{old['name']} has moved"
        elif "default" in old and "default" not in new:
            yield f"{old['name']} has lost its default"
        elif "default" in old and hold_defaults and old["default"] != new["default"]:
            yield f"{old['name']} has another default"
    for name, new in by_name.items():
        if "default" not in new and not new["kind"].startswith("VAR"):
            yield f"{name} is new, and required"


def faults(name, released):
    today = describe(name)
    if today["kind"] != released["kind"]:
        yield f"is now a {today['kind']}"
    elif today["kind"] == "class":
        yield from (f"is no {base}" for base in released["bases"] if base not in today["bases"])
        if cut_to(released["members"], today["members"]) != released["members"]:
            yield "has lost or changed a member"
    elif "parameters" in released:
        # The service's limits may be tuned.
        hold_defaults = not name.startswith("dama.signaling")
        yield from broken_calls(released["parameters"], today["parameters"], hold_defaults)


def test_names_and_signatures_are_only_added_to(release):
    surface = release.read("surface")
    assert [(name, fault) for name in surface for fault in faults(name, surface[name])] == []
