"""Sizes and times as people type them."""

import random
from contextlib import suppress

import pytest

from pairbench.common import InputError
from pairbench.families.broadcast.advisor.limits import (
    LARGEST,
    read_bytes,
    read_limits,
    read_nanoseconds,
)

SIZES = {
    1000: ["1 KB", "1kb", " 1 kB ", "1000", "1,000 B", "1\u202f000 bytes", "1e3", "≤ 1 kilobyte"],
    1500: ["1.5 KB", "1,5 KB", "1.500 KB", "1,500", "0,0015 MB", ".0015 megabytes"],
    1024: ["1 KiB", "1kib"],
    10**6: [
        "1,000,000",
        "1.000.000",
        "1 000 000",
        "1'000'000",
        "1_000_000",
        "1,000 KB",
        "1MB",
        "1 mb",
    ],
    1_234_500: ["1,234.5 KB", "1 234,5 KB", "1.234,5 KB"],
}
TIMES = {
    50 * 10**6: ["50ms", "50 MS", "0.05 s", "0,050 s", "50,000 us", "50000\u00b5s", "< 50 msecs"],
    90 * 10**9: ["90 s", "90 seconds", "1.5 min", "1.5 mins", "0.025 h", "90,000 milliseconds"],
}


@pytest.mark.parametrize(("read", "spellings"), [(read_bytes, SIZES), (read_nanoseconds, TIMES)])
def test_every_spelling_of_a_quantity_gives_the_same_number(read, spellings):
    for value, texts in spellings.items():
        assert {text: read(text) for text in texts} == dict.fromkeys(texts, value)


@pytest.mark.parametrize(
    ("parameter", "text", "cause"),
    [
        ("max_decrypt", "50", "has no unit"),
        ("max_decrypt", "1 KB", "unknown unit 'kb'"),
        ("max_decrypt", "5 m", "unknown unit 'm'"),
        ("max_header", "50 ms", "unknown unit 'ms'"),
        ("max_header", "1 kbit", "unknown unit 'kbit'"),
        ("max_header", "1 Mb", "bytes or bits. Write MB for bytes, or 125,000 B if"),
        ("max_key", "8Kb ", "Write KB for bytes, or 1,000 B if"),
        ("max_key", "1 Kib", "Write KiB for bytes, or 128 B if"),
        ("max_header", "-1 KB", "not a number"),
        ("max_header", "1,2,3", "not a number"),
        ("max_header", "1 2 KB", "not a number"),
        ("max_header", "0", "too small"),
        ("max_key", "1e99 TB", "too large"),
        ("max_key", "9" * 5000, "not a number"),
    ],
    ids=lambda value: value[:20],
)
def test_a_limit_that_cannot_be_read_is_refused_with_its_field_and_cause(parameter, text, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        read_limits({parameter: text})
    assert refusal.value.field == parameter


def test_any_text_gives_a_limit_or_an_input_error():
    generator = random.Random(1)
    parts = [*"0159.,_' e+-<", "000", "KB", "ms", "s", "\u0663", "\u00b2"]
    read = 0
    for _ in range(20_000):
        text = "".join(generator.choices(parts, k=generator.randint(0, 7)))
        for reader in (read_bytes, read_nanoseconds):
            with suppress(InputError):
                assert 0 < reader(text) <= LARGEST
                read += 1
    assert read > 1000
