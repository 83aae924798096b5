"""Kolesnikov et al.: where the time of an attribute-based key exchange goes."""

from pairbench.families.key_exchange.family import STEPS
from pairbench.model.published import KEY_EXCHANGE as FIGURES
from pairbench.model.published import PublishedFigure
from pairbench.planning.gaps import NamedCell
from pairbench.reproduction.claims import Cause, Check, Claim, Costlier, Paper, about
from pairbench.reproduction.figures import FigureSum, PrintedFigure, PrintedTable, workload

# The rows of Table 10.1: a name for each, and the steps of ours that it stands for.
_ROWS = {
    ("server", "garble"): ("Garble", ["garble"]),
    ("client", "unlink"): ("Unlink", ["unlink"]),
    ("server", "verify_certificate"): ("Verify the certificate", ["verify"]),
    ("server", "encrypt"): ("Encrypt", ["encrypt"]),
    ("client", "decrypt"): ("Decrypt", ["decrypt"]),
    ("client", "evaluate"): ("Evaluate", ["evaluate"]),
    ("client", "commit"): ("Commit", []),
    ("client", "check_encryption"): ("Check the encryption", ["check_opening"]),
    ("client", "verify_garbling"): ("Check the garbling", ["check_garbling"]),
    ("server", "coin_toss"): ("Toss coins", ["accept", "server_toss"]),
    ("client", "coin_toss"): ("Toss coins", ["client_toss", "finish"]),
}


def _cell(mode: str = "plain", attributes: int = 200, gates: int = 100_000) -> NamedCell:
    verifying = workload(verification="separate") if mode == "plain" else workload(batch=10)
    fields = workload(attributes=attributes, gates=gates) + verifying
    return NamedCell("abke-elh-shared", "paper", "bn254", fields)


def _every_step(party: str, mode: str = "plain") -> list[str]:
    return [s.id for s in STEPS if s.party == party and (mode == "plain" or s.phase == "online")]


def _steps(party: str, operation: str, mode: str) -> tuple[str, list[str]]:
    if operation == "total":
        return "Total", _every_step(party, mode)
    return _ROWS[party, operation]


def _time(party: str, operation: str, mode: str = "plain") -> FigureSum:
    published = FIGURES.value(source="Table 10.1", party=party, operation=operation, mode=mode)
    return FigureSum.of(_cell(mode), *_steps(party, operation, mode)[1], published=published)


def _total_at(party: str, attributes: int, gates: int) -> FigureSum:
    """Sums a party's steps, at a size for which the paper has only a plot."""
    return FigureSum.of(_cell("plain", attributes, gates), *_every_step(party), published=None)


def _entry(figure: PublishedFigure) -> PrintedFigure:
    party, operation, mode = figure["party"], figure["operation"], figure["mode"]
    name, steps = _steps(party, operation, mode)
    column = party.capitalize() + ("" if mode == "plain" else ", optimised")
    return PrintedFigure((name,), column, figure, _time(party, operation, mode) if steps else None)


_SAME_GARBLING = Cause(
    "high",
    "Tuned makes the work on the curve cheaper and leaves garbling, which is AES, as it is. So the "
    "gates' share of the time grows.",
    "tuned",
)
_ONE_PRODUCT = Cause(
    "incomparable",
    "Our batch is another algorithm. The paper batches key by key, which leaves 2m + 6 separate "
    "pairings, and takes its 5.4 from a test on ten signatures. We run the batch, and check all "
    "ten certificates in one product of m + 4 pairings with one final exponentiation.",
)
_DECODING = Cause(
    "low",
    "Our online steps decode and validate every point that they receive, which the paper counts as "
    "communication. Neither batching nor offline work makes that cheaper.",
)

_SERVER_REST = FigureSum.of(
    _cell(),
    *(step for step in _every_step("server") if step != "verify"),
    published=sum(
        FIGURES.value(source="Table 10.1", operation=name, mode="plain")
        for name in ("garble", "encrypt")
    ),
)

_CLAIMS = [
    Claim(
        "attributes-dominate",
        "Attributes and not gates dominate the computation: a hundred times the gates changes "
        "little, and costs less than twenty times the attributes.",
        "Section 10, Figure 10.1",
        [
            check
            for party in ("server", "client")
            for check in (
                Check(
                    f"{party.capitalize()}, 100,000 over 1,000 gates",
                    _total_at(party, 200, 100_000),
                    _total_at(party, 200, 1000),
                    about(1),
                    [_SAME_GARBLING],
                ),
                Check(
                    f"{party.capitalize()}, 200 attributes and 1,000 gates over 10 and 100,000",
                    _total_at(party, 200, 1000),
                    _total_at(party, 10, 100_000),
                    Costlier(),
                ),
            )
        ],
    ),
    Claim(
        "verifying-dominates",
        "Verifying the client's certificate takes most of the server's time.",
        "Table 10.1",
        [
            Check(
                "Verifying, over the server's other steps",
                _time("server", "verify_certificate"),
                _SERVER_REST,
                Costlier(),
            )
        ],
    ),
    Claim(
        "batch-of-ten",
        "A batch of ten clients makes verifying about 5.4 times cheaper for each.",
        "Section 10, Table 10.2",
        [
            Check(
                "Verifying, alone over in a batch",
                _time("server", "verify_certificate"),
                _time("server", "verify_certificate", "optimized"),
                causes=[_ONE_PRODUCT, _DECODING],
            )
        ],
    ),
    Claim(
        "online-gain",
        "Batching and offline work make the server about 3.9 times faster, and the client about "
        "twice.",
        "Table 10.1",
        [
            Check(
                f"{party.capitalize()}, all steps over the online steps in a batch",
                _time(party, "total"),
                _time(party, "total", "optimized"),
                causes=[_DECODING, *causes],
            )
            for party, causes in [("server", [_ONE_PRODUCT]), ("client", [])]
        ],
        "These are the table's totals. The text says 4.4 and 2, for no stated size.",
    ),
]

PAPER = Paper(
    id="key-exchange",
    name="Attribute-based key exchange",
    credit=FIGURES.credit,
    arithmetic="reference",
    scope="Scheme abke-elh-shared, which the paper timed, on BN254 in place of BN-P256, with 200 "
    "attributes and 100,000 gates. Outside a batch, a certificate takes 2m + 6 separate pairings.",
    claims=_CLAIMS,
    tables=[
        PrintedTable(
            "Table 10.1: the steps, for 200 attributes and 100,000 gates",
            ("Step",),
            [_entry(figure) for figure in FIGURES.where(source="Table 10.1")],
            "Optimised means online steps only, in a batch of ten. Ours are on BN254, include "
            "decoding the points received, and count committing with evaluating.",
        )
    ],
)
