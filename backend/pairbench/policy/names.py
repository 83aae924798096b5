"""How an attribute is written, bare or in quotes."""

import re
import unicodedata
from collections.abc import Collection

from pairbench.errors import InputError

LETTER = r"[\w.+@\/-]"
BARE = rf"{LETTER}+(?:\s*:\s*{LETTER}+)*"
# A double quote inside double quotes is written twice.
QUOTED = (
    r'"(?:[^"]|"")*+"' r"|'[^']*'|[“”„][^“”„]*[“”]|[\u2018\u2019][^\u2018\u2019]*[\u2018\u2019]"
)
KEYWORDS = ("and", "or", "of", "not")


def normalise(text: str) -> str:
    """NFC, because an accent typed as one character or as two looks the same."""
    if match := re.search(r"[\x00\ud800-\udfff]", text):
        raise InputError(f"character {match.start() + 1} ({match[0]!a}) is not text. Remove it.")
    return unicodedata.normalize("NFC", text)


def read_bare(written: str) -> str:
    return "".join(written.split())


def read_quoted(written: str) -> str:
    return written[1:-1].replace('""', '"') if written[0] == '"' else written[1:-1]


def write(name: str) -> str:
    if re.fullmatch(rf"{LETTER}+(?::{LETTER}+)*", name) and name.lower() not in KEYWORDS:
        return name
    return '"' + name.replace('"', '""') + '"'


def split_held(text: str) -> list[str]:
    """Splits at commas, line ends and pipes that are outside quotes."""
    entry = rf"(?:{QUOTED})(?=[ \t]*(?:[,|\r\n]|$))|[^,|\s][^,|\r\n]*"
    return re.findall(entry, text)


def read_held(written: str, in_policy: Collection[str]) -> str:
    """A held attribute may be written as in a policy, or just as it is."""
    name = normalise(written)
    if name in in_policy:
        return name
    name = name.strip()
    if re.fullmatch(QUOTED, name):
        return read_quoted(name)
    return read_bare(name) if name not in in_policy and re.fullmatch(BARE, name) else name
