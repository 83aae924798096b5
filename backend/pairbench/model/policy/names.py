"""How an attribute is written, bare or in quotes."""

import re

LETTER = r"[\w.+@\/-]"
BARE = rf"{LETTER}+(?:\s*:\s*{LETTER}+)*"
# A double quote inside double quotes is written twice.
QUOTED = (
    r'"(?:[^"]|"")*+"' r"|'[^']*'|[“”„][^“”„]*[“”]|[\u2018\u2019][^\u2018\u2019]*[\u2018\u2019]"
)
QUOTES = "\"'“”„\u2018\u2019"
KEYWORDS = ("and", "or", "of", "not")
WORD_END = rf"(?!{LETTER}|:)"


def read_name(written: str) -> str:
    """Reads text that matches BARE or QUOTED."""
    if written[0] not in QUOTES:
        return "".join(written.split())
    return written[1:-1].replace('""', '"') if written[0] == '"' else written[1:-1]


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def write_name(name: str) -> str:
    if re.fullmatch(rf"{LETTER}+(?::{LETTER}+)*", name) and name.lower() not in KEYWORDS:
        return name
    return quote(name)
