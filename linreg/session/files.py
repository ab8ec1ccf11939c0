"""The files that a visitor has opened. Any step of the history may need one again."""

from dataclasses import dataclass, field

from linreg import limits
from linreg.analysis import File
from linreg.analysis.sources import NO_FILE
from linreg.notes import quoted

MOST_BYTES = 2 * limits.FILE_BYTES


@dataclass(eq=False)
class Files:
    """Each by its digest. A name is remembered even where the bytes are not."""

    names: dict[str, str] = field(default_factory=dict)
    held: dict[str, File] = field(default_factory=dict)  # the latest last

    def add(self, file: File) -> None:
        self.held.pop(file.digest, None)
        self.names[file.digest], self.held[file.digest] = file.name, file
        while sum(len(each.raw) for each in self.held.values()) > MOST_BYTES:
            del self.held[next(iter(self.held))]

    def why_absent(self, digest: str) -> str:
        if digest not in self.names:
            return NO_FILE
        return (
            f"There was no room to keep a copy of {quoted(self.names[digest])}: a browser tab holds about 3 MB, and "
            "the server stores nothing. Drop the file on its box again, and all of your work on it comes back."
        )
