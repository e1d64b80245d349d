"""Players' names, which come from a keyboard, a file or a peer."""

MAX_NAME_LENGTH = 20
#: These cannot be seen, but Persian, the Indic scripts and emoji are spelt with them.
_JOINERS = "\u200c\u200d"


def clean_name(text: str) -> str:
    """One short line, with nothing in it that is hidden or that steers the text around it."""
    kept = "".join(c for c in text if c.isprintable() or c.isspace() or c in _JOINERS)
    return " ".join(kept.split())[:MAX_NAME_LENGTH].strip(" " + _JOINERS)
