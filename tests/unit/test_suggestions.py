"""What an unknown name is answered with."""

import pytest

from pairbench.common import InputError, resolve

KNOWN = ["bsw07", "ann/bsw-1r@1", "ann/bsw-1r@2", "bob/bsw-1r@1"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("BSW 1R", "ann/bsw-1r@1 or ann/bsw-1r@2 or bob/bsw-1r@1"),
        ("bsw-1r@2", "ann/bsw-1r@2"),
        ("bob/bsw-1r", "bob/bsw-1r@1"),
        ("bsw70", "bsw07"),
    ],
)
def test_a_short_name_is_answered_with_the_full_ids(typed, meant):
    with pytest.raises(InputError) as caught:
        resolve(typed, KNOWN, "scheme")
    assert str(caught.value).endswith(f"Did you mean {meant}?")
