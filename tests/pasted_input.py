"""Policies, held attributes and circuits as people paste them, each with its right reading.

The reader, the API, the command and the page are all held to this table.
"""

from typing import NamedTuple


class Pasted(NamedTuple):
    policy: str
    holds: str | None
    # The canonical policy and holds. For a refusal, the field at fault and words of its message.
    expected: tuple[str, list[str]] | tuple[str, str]

    @property
    def refused(self):
        return isinstance(self.expected[1], str)

    @property
    def workload(self):
        return {"policy": self.policy} | ({"holds": self.holds} if self.holds else {})

    @property
    def fields(self):
        return dict(zip(("policy", "holds"), self.expected, strict=True))


QUOTES = "the quotes round the whole policy"
COLOURS = "RED and (GREEN or BLUE)"
FOUR_COLOURS = COLOURS, ["RED", "GREEN", "BLUE", "GOLD"]
NURSE = '"Ward Nurse" and "security level" >= 3'

# June 9, 2021 is 18,787 days after January 1, 1970.
POLICIES = {
    "shell quotes": Pasted("'auditor and (finance or legal)'", None, ("policy", QUOTES)),
    "double shell quotes": Pasted('"auditor or legal"', "legal", ("policy", QUOTES)),
    "& in a name": Pasted("Team:Q&A and Site:North", None, ("policy", "has two readings")),
    "Python's list": Pasted(COLOURS, "['RED', 'GREEN', 'BLUE', 'GOLD']", FOUR_COLOURS),
    "a date held": Pasted(
        "Sender:Ana",
        "Sender:Ana|Sent = June 9, 2021",
        ("Sender:Ana", ["Sender:Ana", "Sent = 18787"]),
    ),
    "dates compared": Pasted(
        "Sent = June 1-10, 2021",
        "|Sent=Jun 9, 2021|",
        ("Sent >= 18779 and Sent <= 18788", ["Sent = 18787"]),
    ),
    "a date in another form": Pasted(
        "Sender:Ana", "Sender:Ana|Sent = 9 June 2021", ("holds", "a date as in")
    ),
    "a number whose name has a space": Pasted(
        NURSE, "Ward Nurse, security level = 5", (NURSE, ["Ward Nurse", '"security level" = 5'])
    ),
    "an open range": Pasted(
        "Porter and Wing in (3-9)",
        None,
        ("Porter and Wing >= 4 and Wing <= 8", ["Porter", "Wing = 4"]),
    ),
    "a closed range": Pasted("Wing in {3-9}", "Wing=9", ("Wing >= 3 and Wing <= 9", ["Wing = 9"])),
    "Cosmian": Pasted(
        "(Unit::Sales || Unit::Legal) && Grade::High",
        None,
        ('("Unit::Sales" or "Unit::Legal") and "Grade::High"', ["Unit::Sales", "Grade::High"]),
    ),
    "Cosmian's spaces and &": Pasted(
        "Access Level::Very High && Unit::R&D",
        "Unit::R&D, Access Level :: Very High",
        ('"Access Level::Very High" and "Unit::R&D"', ["Access Level::Very High", "Unit::R&D"]),
    ),
    "Devanagari": Pasted(
        "शिक्षक and विद्यालय", None, ('"शिक्षक" and "विद्यालय"', ["शिक्षक", "विद्यालय"])
    ),
    "rabe's JSON": Pasted(
        '{"name": "or", "children": [{"name": "cook"}, {"name": "baker"}]}',
        'vec!["baker"]',
        ("cook or baker", ["baker"]),
    ),
    "postfix": Pasted("a b 1of2", None, ("a or b", ["a"])),
}


class PastedCircuit(NamedTuple):
    content: bytes
    # The workload's other fields.
    workload: dict[str, str | int]
    inputs: int
    gates: int
    # Its canonical `output_bit` or, for a refusal at that field, words of the message.
    expected: int | str | None


COMMENTED = b"2 5  # gates, wires\n1 3  # three bits\n1 1\n\n2 1 0 1 3 AND\n2 1 3 2 4 AND # all\n"
# Bit 0 is a AND b. The other 63 are the constant 0, or are left unwritten.
SETS_ONE = b"1 66\n2 1 1\n1 64\n2 1 0 1 2 AND\n"
PADDED = b"64" + SETS_ONE[1:] + b"".join(b"1 1 0 %d EQ\n" % wire for wire in range(3, 66))

CIRCUITS = {
    "comments": PastedCircuit(COMMENTED, {"bits": "111"}, 3, 2, None),
    "one output written": PastedCircuit(SETS_ONE, {"bits": "11"}, 2, 1, 0),
    "no output named": PastedCircuit(PADDED, {"bits": "11"}, 2, 64, "has 64 output bits. Name"),
    "an output named": PastedCircuit(PADDED, {"bits": "11", "output_bit": 0}, 2, 64, 0),
}
