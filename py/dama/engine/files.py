"""The engine's data files. `py/lab` makes them; the first byte of each is its format's version."""

from typing import Protocol, cast
from zipimport import ZipImportError, zipimporter

FORMAT = b"\x01"
#: In the browser the files are a download of their own, which the worker's load.js puts here.
DOWNLOADED = "/lib/engine-data.zip"


class _Loader(Protocol):
    def get_data(self, path: str) -> bytes: ...


def read_data(name: str) -> bytes:
    """Raises OSError if the file is not there, as in the browser before its download."""
    data = _read(f"{name}.bin")
    if not data.startswith(FORMAT):
        raise OSError(f"{name}.bin was made for another release of the engine")
    return data[len(FORMAT) :]


def _read(name: str) -> bytes:
    # The module's own loader reads from a folder or a zip alike, and needs no slow import.
    path = f"{__file__.rpartition('files.')[0]}data/{name}"
    try:
        return cast(_Loader, __spec__.loader).get_data(path)
    except OSError as missing:
        try:
            return zipimporter(DOWNLOADED).get_data(name)
        except ZipImportError:
            raise missing from None
