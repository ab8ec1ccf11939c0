"""A file's bytes. This needs no library, so the command line can read a file while they load."""

from pathlib import Path

from linreg import limits
from linreg.notes import Refusal, quoted


def contents(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            return stream.read(limits.FILE_BYTES + 1)  # one byte past the limit is enough for the reader to refuse it
    except OSError as error:
        raise Refusal(f"{quoted(path.name)} cannot be opened: {error.strerror}.") from None
