"""The broadcast study: when broadcasting pays, and what its recommendations rest on."""

from pairbench.model.published import BROADCAST_STUDY as FIGURES
from pairbench.model.published import PublishedFigure
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.claims import Between, Cause, Check, Claim, Costlier, Paper, about
from pairbench.reproduction.figures import FigureSum, PrintedFigure, PrintedTable, workload

# The study's name for each cost: ours, and the operation that takes the time or makes the bytes.
_COSTS = {
    "setup": ("Setup", "setup"),
    "keygen": ("Key generation", "keygen"),
    "encrypt": ("Encryption", "encrypt"),
    "decrypt": ("Decryption", "decrypt"),
    "public_key_size": ("Public key", "setup"),
    "secret_key_size": ("Key", "keygen"),
    "ciphertext_size": ("Header", "encrypt"),
}
_SPECIAL, _GENERAL = "BGW05-special", "BGW05-general"
_SYSTEMS = (_SPECIAL, _GENERAL, "GW09", "Wat09")
# The largest of the study's sizes at which a setup takes no more than seconds.
_USERS = 10_000


def _cell(scheme: str, users: int, percent: int = 10, curve: str = "bn254") -> NamedCell:
    fields = workload(users=users, recipients=users * percent // 100)
    return NamedCell(scheme.lower(), "study", curve.lower(), fields)


def _ours(figure: PublishedFigure, curve: str) -> FigureSum:
    percent = int(figure["subset_percent"] or 10)
    cell = _cell(figure["scheme"], int(figure["users"]), percent, curve)
    operation = _COSTS[figure["operation"]][1]
    return FigureSum.of(cell, operation, published=figure.value, size=figure.unit == "bytes")


def _cost(scheme: str, cost: str, users: int = _USERS) -> FigureSum:
    """Looks up a cost on BN254, ElGamal's too: two security bands are never compared."""
    table = 8 if cost.endswith("_size") else 7
    (figure,) = FIGURES.where(table=table, scheme=scheme, operation=cost, users=users)
    return _ours(figure, "bn254")


def _costlier(cost: str, costlier: str, cheaper: str, *causes: Cause, users: int = _USERS) -> Check:
    label = f"{_COSTS[cost][0]}, {costlier} over {cheaper}"
    return Check(
        label, _cost(costlier, cost, users), _cost(cheaper, cost, users), Costlier(), causes
    )


def _growth(scheme: str, cost: str, factor: float, *causes: Cause) -> Check:
    label = f"{_COSTS[cost][0]} of {scheme}, 10,000 over 100 users"
    return Check(label, _cost(scheme, cost), _cost(scheme, cost, 100), about(factor), causes)


def _round_trip(scheme: str) -> FigureSum:
    return _cost(scheme, "encrypt") + _cost(scheme, "decrypt")


def _decryption(scheme: str, percent: int, published: float | None) -> FigureSum:
    return FigureSum.of(_cell(scheme, _USERS, percent), "decrypt", published=published)


_REAL_BASELINE = Cause(
    "low",
    "The study's ElGamal runs on OpenSSL's P-256 in C++, against rivals in Java, and its code "
    "multiplies the generator where it should multiply each recipient's key. Ours multiplies the "
    "keys, on the same curve and arithmetic as its rivals.",
)
_SAME_WORK = Cause(
    "tie",
    "GW09 and BGW05-special do the same work: one addition for each recipient, and then two "
    "multiplications and a power to encrypt, or two pairings to decrypt. The study's own Table 9 "
    "counts them alike.",
)
_FIXED_PART = Cause(
    "low",
    "A key has a part that does not grow: its elements in G2, and in a batch the shared "
    "inversions. At 100 users that part is still a large share of the time.",
)
_ONE_PRODUCT = Cause(
    "low",
    "Our decryptions are one product of pairings, with one final exponentiation. So GKSW09's "
    "three further pairings cost only their Miller loops.",
)

_CLAIMS = [
    Claim(
        "elgamal-wins-small",
        "With 100 users, encrypting to each recipient with ElGamal is faster than broadcasting.",
        "Sections 1 and 3.4, Table 7",
        [_costlier("encrypt", system, "ElGamal", _REAL_BASELINE, users=100) for system in _SYSTEMS],
    ),
    Claim(
        "broadcast-wins-large",
        "With 10,000 users, BGW05-special, GW09 and Wat09 encrypt faster than ElGamal. They and "
        "BGW05-general also have smaller headers.",
        "Sections 1 and 3.4, Tables 7 and 8",
        [
            *(_costlier("encrypt", "ElGamal", s) for s in _SYSTEMS if s != _GENERAL),
            *(_costlier("ciphertext_size", "ElGamal", system) for system in _SYSTEMS),
        ],
    ),
    Claim(
        "gw09-is-quickest",
        "Of the four general systems, GW09 has the fastest encryption, and the fastest encryption "
        "plus decryption. The study picks it for live betting.",
        "Sections 3.4 and 4, Table 7",
        [
            check
            for rival, causes in [(_SPECIAL, [_SAME_WORK]), (_GENERAL, []), ("Wat09", [])]
            for check in (
                _costlier("encrypt", rival, "GW09", *causes),
                Check(
                    f"Encryption plus decryption, {rival} over GW09",
                    _round_trip(rival),
                    _round_trip("GW09"),
                    Costlier(),
                    causes,
                ),
            )
        ],
    ),
    Claim(
        "bgw05-general-scales",
        "BGW05-general decrypts fastest of the four, in a time that hardly grows with the users, "
        "and its public key grows as their square root. The study picks it for video streaming.",
        "Sections 3.4 and 4, Tables 7 and 8",
        [
            _growth(_GENERAL, "decrypt", 1),
            *(_costlier("decrypt", rival, _GENERAL) for rival in _SYSTEMS if rival != _GENERAL),
            _growth(_GENERAL, "public_key_size", 10),
        ],
    ),
    Claim(
        "stronger-keys-are-linear",
        "The stronger security of GW09 and Wat09 costs keys that take time linear in the users, "
        "and orders of magnitude longer to make than those of BGW05-special.",
        "Sections 3.4 and 4, Table 7",
        [
            check
            for system in ("GW09", "Wat09")
            for check in (
                _growth(system, "keygen", 100, _FIXED_PART),
                Check(
                    f"Key generation, {system} over {_SPECIAL}",
                    _cost(system, "keygen"),
                    _cost(_SPECIAL, "keygen"),
                    Between(100),
                ),
            )
        ],
    ),
    Claim(
        "tracing-doubles-decryption",
        "Tracing with GKSW09 about doubles the decryption time of BGW05-general.",
        "Section 4",
        [
            Check(
                f"Decryption, GKSW09 over {_GENERAL}",
                # These two figures are in the text, for a million users.
                _decryption("GKSW09", 100, 3.2),
                _decryption(_GENERAL, 10, 1.6),
                causes=[_ONE_PRODUCT],
            )
        ],
        "The study has a million users, but neither time grows much with them. GKSW09 always "
        "reaches every user.",
    ),
    Claim(
        "identity-based-is-slow",
        "The identity-based systems decrypt too slowly to contend in large applications.",
        "Sections 1 and 4",
        [
            Check(
                f"Decryption, {system} over {_GENERAL}",
                _decryption(system, 10, None),
                _decryption(_GENERAL, 10, None),
                Between(10),
            )
            for system in ("GW09-IBBE-constant", "GW19")
        ],
        "The factor of ten is our reading. The study reports hours for a million users, which "
        "comes from expanding polynomials in quadratic time, and is not judged here.",
    ),
]


_NOTES = {
    1: "A tenth of the users are recipients. Of these curves, pairbench has only P-256.",
    7: "A tenth of the users are recipients.",
    8: "Our points take one byte more than the study's. Our headers never count a masked message, "
    "which the study's figure for Wat09 does.",
}


def _table(number: int, subject: str, by_share: bool = False) -> PrintedTable:
    """Has a column for each number of users, and a row for each cost or share of recipients."""
    entries = []
    for figure in FIGURES.where(table=number):
        cost = _COSTS[figure["operation"]][0], figure["scheme"], figure["curve"]
        row = (f"{figure['subset_percent']} %",) if by_share else cost
        column = f"{int(figure['users']):,} users"
        entries.append(PrintedFigure(row, column, figure, _ours(figure, figure["curve"])))
    heads = ("Recipients",) if by_share else ("Cost", "Scheme", "Curve")
    return PrintedTable(f"Table {number}: {subject}", heads, entries, _NOTES.get(number))


PAPER = Paper(
    id="broadcast-study",
    name="The broadcast study",
    credit=FIGURES.credit,
    arithmetic="reference",
    scope="Variant study on BN254, with 10,000 users of whom a tenth are recipients. ElGamal is in "
    "that curve's G1, so that both sides have one security band; the study's is on P-256.",
    claims=_CLAIMS,
    tables=[
        _table(1, "ElGamal on five curves"),
        *(
            _table(number, f"encryption with {system}", by_share=True)
            for number, system in enumerate(_SYSTEMS, start=3)
        ),
        _table(7, "times"),
        _table(8, "sizes"),
    ],
)
