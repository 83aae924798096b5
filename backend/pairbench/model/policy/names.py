"""How an attribute is written, bare or in quotes."""

import re

LETTER = r"[\w.+@\/-]"
BARE = rf"{LETTER}+(?:\s*:\s*{LETTER}+)*"
# A double quote inside double quotes is written twice.
QUOTED = (
    r'"(?:[^"]|"")*+"' r"|'[^']*'|[“”„][^“”„]*[“”]|[\u2018\u2019][^\u2018\u2019]*[\u2018\u2019]"
)
KEYWORDS = ("and", "or", "of", "not")
WORD_END = rf"(?!{LETTER}|:)"


def read_bare(written: str) -> str:
    return "".join(written.split())


def read_quoted(written: str) -> str:
    return written[1:-1].replace('""', '"') if written[0] == '"' else written[1:-1]


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def write(name: str) -> str:
    if re.fullmatch(rf"{LETTER}+(?::{LETTER}+)*", name) and name.lower() not in KEYWORDS:
        return name
    return quote(name)
