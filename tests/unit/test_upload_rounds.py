"""The quick reading of rounds agrees with the model, and their arrays with their lists."""

import json

from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from pairbench.common import digest
from pairbench.common.digests import digest_items
from pairbench.model.correction import correct, correct_all
from pairbench.model.rounds import SERIES, Rounds
from pairbench.model.uploads import UploadedRound, plainly_valid

MODEL = TypeAdapter(list[UploadedRound])
ODD = st.sampled_from([None, -1, 0, 9, 10**13 + 1, 2**63, 1.5, "12", True, [], {}, "", [10], 95])


@st.composite
def a_round(draw):
    count = draw(st.integers(1, 4))

    def series(least, most, length=count):
        return draw(st.lists(st.integers(least, most), min_size=length, max_size=length))

    written = {"samples_ns": series(50, 10**13), "yardsticks_ns": series(90, 130, count + 1)}
    if draw(st.booleans()):
        written["inner_yardsticks_ns"] = series(0, 200)
    if draw(st.booleans()):
        written["preemption_ns"] = series(0, 49)
    return written


ROUNDS = st.lists(a_round(), min_size=1, max_size=4)


@given(ROUNDS)
def test_valid_rounds_keep_every_number_and_are_corrected_together_as_alone(written):
    rounds, models = plainly_valid(written).compact(), MODEL.validate_python(written)
    assert rounds.series() == [tuple(map(own.get, SERIES)) for own in written]
    assert rounds.fingerprints() == [Rounds.of([each]).fingerprints()[0] for each in models]
    assert correct_all(rounds, 100) == [correct(each, 100) for each in models]


@given(ROUNDS, st.sampled_from(SERIES), ODD, st.booleans())
def test_the_quick_reading_accepts_nothing_that_the_model_refuses(written, name, odd, inside):
    if inside and name in written[-1]:
        written[-1][name][0] = odd
    else:
        written[-1][name] = odd
    if rounds := plainly_valid(written):
        assert rounds.series() == Rounds.of(MODEL.validate_json(json.dumps(written))).series()


@given(st.dictionaries(st.text(), st.lists(st.text())))
def test_an_id_made_item_by_item_is_that_of_the_whole(content):
    assert digest_items(sorted(content.items())) == digest(content)
