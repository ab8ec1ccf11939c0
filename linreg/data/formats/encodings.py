"""A text file's bytes as UTF-8."""

import codecs
import contextlib
import re
import unicodedata
from dataclasses import dataclass, field
from itertools import pairwise

import chardet

from linreg.data.formats.scans import holds
from linreg.notes import Note, Refusal, Remedy, quoted

# What chardet may answer. A table has too few letters to choose among more, so any other must be named.
GUESSED = {
    **dict.fromkeys(["ascii", "utf-8", "utf-8-sig"], "utf-8"),
    **dict.fromkeys(["utf-16", "utf-16-le", "utf-16-be"], "utf-16"),
    "cp1252": "cp1252",
    "gb18030": "gb18030",
}
CODE_PAGES = (
    "cp1252",  # Western
    "cp1250",  # Central European
    "cp1251",  # Cyrillic
    "cp932",  # Japanese
    "gb18030",  # Simplified Chinese
    "cp950",  # Traditional Chinese
    "cp949",  # Korean
    "cp1253",  # Greek
    "cp1254",  # Turkish
    "cp1255",  # Hebrew
    "cp1256",  # Arabic
    "cp1257",  # Baltic
    "cp874",  # Thai
    "mac-roman",  # old Mac
    "cp850",  # DOS
    "cp866",  # DOS Cyrillic
    "koi8-r",  # Unix Cyrillic
)
NOT_CODE_PAGES = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
NOT_A_TABLE = "Save the table as CSV or as an Excel workbook, and open that."
OFFERED = 4


@dataclass(frozen=True, eq=False)
class Decoded:
    data: bytes
    encoding: str
    spellings: dict[str, str] = field(default_factory=dict)  # a name in the file, as each code page would spell it
    notes: tuple[Note, ...] = ()


def decode(raw: bytes, given: str | None, likely: str | None = None) -> Decoded:
    """`likely` is taken in place of the guess for a file that is not Unicode."""
    codec = _codec(given) if given else None
    if codec is None or codec in GUESSED.values():
        choices = [name for name, family in GUESSED.items() if codec in (None, family)]
        found = chardet.detect(
            raw,
            include_encodings=choices,
            max_bytes=len(raw),
            no_match_encoding=codec or "cp1252",
            empty_input_encoding=choices[0],
        )["encoding"]
        if found is None:
            raise Refusal(f"The file is not text or a workbook. {NOT_A_TABLE}")
        codec = codecs.lookup(found).name
    if codec == "ascii" and raw.isascii():  # which is UTF-8 already, and a copy would double the memory
        return Decoded(raw, "utf-8")
    guessed = not (given or codec.startswith("utf"))
    if guessed and likely and not likely.startswith("utf"):
        codec = likely
    data, encoding = raw.decode(codec, errors="replace").encode(errors="replace"), GUESSED.get(codec, codec)
    damaged = holds(data, "\ufffd".encode())
    spellings = _spellings(raw) if damaged or not encoding.startswith("utf") else {}
    if not (guessed or damaged):
        return Decoded(data, encoding, spellings)

    text = f"Some characters are not valid {encoding}, and show as \ufffd."
    if not damaged:
        example = f", as in {quoted(spellings[encoding], 18)}" if encoding in spellings else ""
        text = f"Guessed the encoding: {encoding}{example}."
    others: dict[str, str] = {}  # by the first word that each spells differently
    for name, spelling in spellings.items():
        different = [word for word in spelling.split() if word not in spellings.get(encoding, "").split()]
        if different and _is_one_script(spelling):
            others.setdefault(different[0], name)
    remedies = [Remedy(quoted(word, 12), {"encoding": name}) for word, name in others.items()]
    if given:
        remedies.insert(0, Remedy("Guess the encoding", {"encoding": None}))
    return Decoded(data, encoding, spellings, (Note("encoding", text, remedies=tuple(remedies[:OFFERED])),))


def _codec(name: str) -> str:
    with contextlib.suppress(LookupError, ValueError):
        "a".encode(name)  # which fails for a codec that is not for text, such as zip
        if (codec := codecs.lookup(name).name) not in NOT_CODE_PAGES:
            return codec
    text = f"There is no encoding called {quoted(name)}. Examples are utf-8, cp1250, latin-1 and shift-jis."
    raise Refusal(text, Remedy("Guess the encoding", {"encoding": None}))


def _spellings(raw: bytes) -> dict[str, str]:
    """The first few words that are not ASCII, in each code page that can read them."""
    # No code page uses these bytes within a character.
    words = [word for word in re.split(rb"[\x00-\x2f:;=]+", raw[:100_000])[:-1] if not word.isascii()]
    sample, found = b" ".join([*dict.fromkeys(words)][:3]), {}
    for name in CODE_PAGES if words else ():
        with contextlib.suppress(UnicodeDecodeError):
            found[name] = sample.decode(name)[:30]
    return found


def _is_one_script(text: str) -> bool:
    """Whether each word could be a word: its letters are of one alphabet, with no sign or stray capital among them."""
    for word in text.split():
        kinds = {
            unicodedata.name(letter, "?").split()[0] for letter in word if letter.isalpha() or not letter.isascii()
        }
        mixed_case = any(first.islower() and second.isupper() for first, second in pairwise(word))
        if mixed_case or not (len(kinds) == 1 or kinds & {"CJK", "HANGUL", "HIRAGANA", "KATAKANA"}):
            return False
    return True
