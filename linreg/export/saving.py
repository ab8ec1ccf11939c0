"""Writing an export to disk without harming what is there."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path
from uuid import uuid4

from linreg.notes import Refusal, quoted


def check_destinations(paths: Sequence[Path], inputs: Sequence[Path]) -> None:
    for place, path in enumerate(paths):
        _check_destination(path, paths[:place], inputs)


def _check_destination(path: Path, earlier: Sequence[Path], inputs: Sequence[Path]) -> None:
    try:
        if path.exists() and any(path.samefile(source) for source in inputs):
            raise Refusal(f"{quoted(path.name)} is the input, which saving would destroy. Choose another name.")
        # Many disks do not tell upper case from lower.
        if os.path.realpath(path).casefold() in [os.path.realpath(other).casefold() for other in earlier]:
            raise Refusal(f"{quoted(path.name)} is named twice, so one export would replace the other. Rename one.")
        if not path.parent.is_dir():
            raise Refusal(f"{quoted(path.name)} cannot be saved: there is no folder {quoted(str(path.parent))}.")
    except OSError as error:
        raise _failure(path, error) from None


def save(path: Path, content: bytes) -> None:
    """Write beside the file and then swap, so that a failure leaves the old one whole."""
    real = path.resolve()
    draft = real.with_name(f".linreg-{uuid4().hex}")
    try:
        try:
            draft.touch(exist_ok=False)
            if real.exists():
                # Swapping asks only the folder's leave. This asks the file's own.
                real.open("ab").close()
                shutil.copymode(real, draft)
            draft.write_bytes(content)
            draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _failure(path, error) from None


def _failure(path: Path, error: OSError) -> Refusal:
    return Refusal(f"{quoted(path.name)} cannot be saved: {error.strerror}.")
