"""A release's PDN is read, and written again as the same text."""

import json

from dama.notation.pdn import read_pdn, write_pdn


def test_kept_games_drafts_and_an_export_are_written_as_they_were(release):
    texts = [entry["pdn"] for entry in release.read("archive").values()]
    stored = release.read("storage")
    texts += [json.loads(stored[name])["pdn"] for name in stored if name.startswith("analysis:")]
    texts.append((release.fixtures / "export.pdn").read_text("utf-8"))
    assert [write_pdn(read_pdn(text)) for text in texts] == texts
