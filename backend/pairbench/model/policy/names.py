"""How an attribute is written: bare, in quotes, or as Cosmian's `Dimension::Name`."""

import re
import unicodedata

from pairbench.common.text import repeated

QUOTES = "\"'“”„\u2018\u2019"
# Letters, digits, `_.+@/-`, and all beyond ASCII, since `re` has no class for combining marks.
# `stray_character` then finds what belongs in no name.
LETTER = r"[^\s\x00-*,:-?\[-^`{-\x7f≤≥≠“”„\u2018\u2019]"
WORD_END = rf"(?!{LETTER}|:)"
BARE = rf"{LETTER}+(?:\s*:\s*{LETTER}+)*"
# A double quote inside double quotes is written twice.
QUOTED = (
    r'"(?:[^"]|"")*+"' r"|'[^']*'|[“”„][^“”„]*[“”]|[\u2018\u2019][^\u2018\u2019]*[\u2018\u2019]"
)
_WORD = f"{LETTER}++" + repeated(f"&{LETTER}++")
_WORDS = _WORD + repeated(f" ++(?!(?i:and|or){WORD_END}){_WORD}")
# Both halves may have spaces and `&`, as in `Security Level::Top Secret` and `Unit::R&D`.
COSMIAN = rf"(?!(?i:and|or|not){WORD_END}){_WORDS} *+:: *+{_WORDS}"
KEYWORDS = ("and", "or", "of", "not")
# A canonical text quotes a name with any other character. Workloads' ids depend on that.
PLAIN_LETTER = r"[\w.+@/-]"

_JOINERS = "\u200c\u200d"


def stray_character(word: str) -> int | None:
    """Finds the first character of an unquoted name that is neither a letter nor a mark on one."""
    for match in re.finditer(r"[^\w\x00-\x7f]", word):
        at = match.start()
        is_mark = unicodedata.category(match[0]).startswith("M")
        joins = match[0] in _JOINERS and not word[at - 1].isascii()
        if at == 0 or not (is_mark or joins):
            return at
    return None


def read_name(written: str) -> str:
    """Reads text that matches BARE, COSMIAN or QUOTED."""
    if written[0] not in QUOTES:
        return ":".join(map(str.strip, written.split(":")))
    return written[1:-1].replace('""', '"') if written[0] == '"' else written[1:-1]


def quote(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def write_name(name: str) -> str:
    plain = re.fullmatch(rf"{PLAIN_LETTER}+(?::{PLAIN_LETTER}+)*", name)
    return name if plain and name.lower() not in KEYWORDS else quote(name)
