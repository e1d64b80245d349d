"""Bytes as URL-safe base64 without padding. The `base64` module would add to the download."""

from binascii import a2b_base64, b2a_base64


def to_url_safe(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode().translate(str.maketrans("+/", "-_", "="))


def from_url_safe(text: str) -> bytes:
    """ValueError if the text is anything else."""
    padded = text.translate(str.maketrans("-_", "+/")) + "=" * (-len(text) % 4)
    return a2b_base64(padded, strict_mode=True)
