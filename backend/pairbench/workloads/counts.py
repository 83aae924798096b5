"""Large counts, as users type them."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator

from pairbench.errors import InputError, shorten
from pairbench.metering import spend

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,_' ])\d{3}(?:\1\d{3})*|(?:\.\d{3}){2,})", re.ASCII)
_SCALED = re.compile(r"(\d{1,20}(?:\.\d{1,20})?) ?(e\+?\d{1,2}|k|m|)", re.ASCII)
_SUFFIXES = {"k": "e3", "m": "e6"}


def _tidy(amount: object) -> str:
    if isinstance(amount, bool) or not isinstance(amount, int | float | str):
        raise InputError("expected a number")
    spend(len(str(amount)), "reading a number")
    return " ".join(str(amount).lower().split())


Amount = Annotated[str, BeforeValidator(_tidy)]


def read_count(amount: object, field: str, examples: str) -> int:
    """Reads 1000000, 1,000,000, 1 000 000, 1e6 and 1M alike."""
    text = _tidy(amount)
    if _GROUPED.fullmatch(text):
        text = re.sub(r"\D", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise InputError(
            f"the dot in {text} could mark thousands or decimals. Write it without a dot.", field
        )
    scaled = _SCALED.fullmatch(text)
    number = Decimal(scaled[1] + _SUFFIXES.get(scaled[2], scaled[2])) if scaled else None
    if number is None or number != number.to_integral_value():
        raise InputError(f"{shorten(text)!r} is not a count. Write it as in {examples}.", field)
    return int(number)
