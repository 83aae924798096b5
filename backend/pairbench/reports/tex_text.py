"""Plain text for pdflatex: escaped, measured, and broken into lines."""

import re
import string
import textwrap
import unicodedata
from functools import lru_cache

# Only what the default font encoding has, so that no further font is needed.
_SYMBOLS = {
    **{character: f"\\{character}" for character in "&%#_"},
    **{character: f"{{{character}}}" for character in "[]*'"},
    "$": r"{\char36}",
    "{": r"\ensuremath{\lbrace}",
    "}": r"\ensuremath{\rbrace}",
    "\\": r"\ensuremath{\backslash}",
    "<": r"\ensuremath{<}",
    ">": r"\ensuremath{>}",
    "|": r"\ensuremath{|}",
    "µ": r"\ensuremath{\mu}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "`": r"\`{}",
    '"': r"\texttt{\char34}",
    "…": r"\ldots{}",
    "“": "{``}",
    "”": "{''}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
    "æ": r"\ae{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))
_BEFORE_A_UNIT = re.compile(
    r"(?<=\d) (?=(?:\\%|(?:[mn]|\\ensuremath\{\\mu\})?s)[.,;:)]{0,2}(?: |$))"
)


def _character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if " " <= character <= "~":
        return character
    parts = unicodedata.normalize("NFD", character)
    if parts[0] in string.ascii_letters and parts[1:] in _ACCENTS:
        return f"{{\\{_ACCENTS[parts[1]]}{{{parts[0]}}}}}"
    return f"{{[U+{ord(character):04X}]}}"


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """Escapes text. A character that pdflatex has no glyph for becomes its code point."""
    escaped = "".join(map(_character, " ".join(text.split())))
    return escaped.replace("--", "-{}-").replace("--", "-{}-")


# In ems of Computer Modern at 8 pt, rounded up. Times and Libertine are narrower.
_WIDTHS = {
    character: ems
    for ems, characters in {
        0.30: "il,;'[]",
        0.36: " fj-",
        0.42: "Irst().:!",
        0.48: "cez",
        0.535: "0123456789ago/*",
        0.60: "JSbdhknpquvxy",
        0.73: "EFLPZ",
        0.84: "ABCDGHKNOQRTUVXYw",
        1.10: "MW",
        1.30: "…",
    }.items()
    for character in characters
}
_OTHER_WIDTH = 0.93
_CODE_POINT_WIDTH = 5.0
BOLD = 1.2
# A wider word may be broken anywhere.
WIDEST_WORD = 10.1


@lru_cache(maxsize=4096)
def _character_width(character: str) -> float:
    if "[U+" in _character(character):
        return _CODE_POINT_WIDTH * (1 if ord(character) <= 0xFFFF else 1.3)
    return _WIDTHS.get(unicodedata.normalize("NFD", character)[0], _OTHER_WIDTH)


@lru_cache(maxsize=4096)
def width(text: str) -> float:
    """Estimates the width in ems, from above."""
    return sum(map(_character_width, text))


def wrap(text: str, limit: float, widest_word: float = WIDEST_WORD) -> list[str]:
    """Breaks text into lines of `limit` ems. A word is cut only if it exceeds both limits."""
    lines, used = [""], 0.0
    for word in text.split():
        ems = width(word)
        if lines[-1] and used + width(" ") + ems <= limit:
            lines[-1] += f" {word}"
            used += width(" ") + ems
            continue
        if lines[-1]:
            lines.append("")
        used = 0
        for character in word:
            if lines[-1] and used + width(character) > max(limit, widest_word):
                lines.append("")
                used = 0
            lines[-1] += character
            used += width(character)
    return lines


def paragraph(text: str) -> str:
    """Escapes running text. TeX can break even a very long word, but no number from its unit."""
    escaped = " ".join(
        r"\allowbreak{}".join(map(escape, word)) if width(word) > WIDEST_WORD else escape(word)
        for word in text.split()
    )
    return _BEFORE_A_UNIT.sub(r"\\,", escaped)


def comment(text: str) -> list[str]:
    """Gives lines of comment in printable ASCII, which no text can end early."""
    safe = "".join(c if " " <= c <= "~" else f"[U+{ord(c):04X}]" for c in " ".join(text.split()))
    return [f"% {line}" for line in textwrap.wrap(safe, 1000)]
