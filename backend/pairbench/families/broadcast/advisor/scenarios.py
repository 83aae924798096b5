"""The four applications of the study of broadcast encryption.

Its section 4 states each one's needs in words. The limits and goals here are our reading of them,
on its curve's band and with its usual tenth of the users as recipients.
"""

from pydantic import BaseModel, Field

STUDY = "A Performance Evaluation of Pairing-Based Broadcast Encryption Systems"


class Recommendation(BaseModel, frozen=True):
    scheme: str
    why: str


class Scenario(BaseModel, frozen=True):
    id: str
    name: str
    needs: str
    parameters: dict[str, str] = Field(description="Those of `/advisor` that ask this question")
    recommended: list[Recommendation] = Field(description="By the study, its first choice first")
    cautions: list[str] = Field(description="Slips of the study that bear on its recommendation")


_AS_IN_THE_STUDY = {"recipients": "10%", "security": "100"}

_SLOW_SPLIT = (
    "The study's encryption for BGW05's general case scans all users to split the recipients into "
    "blocks, which makes it slower than it need be."
)
_NO_RECIPIENT_SET = (
    "GKSW09 has no recipient set: it reaches every user and cannot revoke one, so the study's "
    "figures for it do not compare with those for a tenth of the users."
)
_BROKEN_BASELINE = (
    "The study's ElGamal multiplies the generator in place of each user's key, which is faster "
    "and hides nothing, so its comparisons favour the baseline."
)
_TRACING = Recommendation(scheme="gksw09", why="if traitors must be traced")
_HYBRID = Recommendation(scheme="gksw09", why="beside a faster scheme, if traitors must be traced")

SCENARIOS = [
    Scenario(
        id="video-streaming",
        name="Video streaming",
        needs="A million viewers, a small header, and fast decryption on any device.",
        parameters=_AS_IN_THE_STUDY
        | {"users": "1,000,000", "goal": "OD", "max_header": "100 KB"}
        | {"max_public_key": "10 MB", "max_decrypt": "100 ms"},
        recommended=[
            Recommendation(
                scheme="bgw05-general", why="for the fastest decryption and a small public key"
            ),
            _TRACING,
        ],
        cautions=[
            _NO_RECIPIENT_SET,
            "The study sets the identity-based schemes aside because they take hours to decrypt. "
            "That comes from expanding polynomials in quadratic time, not from the schemes.",
        ],
    ),
    Scenario(
        id="game-streaming",
        name="Game streaming",
        needs="A million players, a tiny header, and no delay at either end.",
        parameters=_AS_IN_THE_STUDY
        | {"users": "1,000,000", "goal": "BED", "max_header": "1 KB"}
        | {"max_encrypt": "100 ms", "max_decrypt": "100 ms"},
        recommended=[
            Recommendation(scheme="wat09", why="for its balance of security, size and speed"),
            Recommendation(scheme="bgw05-general", why="for the fastest decryption"),
            Recommendation(scheme="bgw05-special", why="for the shortest transmission"),
            _HYBRID,
        ],
        cautions=[
            "The study credits BGW05's general case with a header under 1 KB and a public key of "
            "128 MB. By its Table 8 those are the special case's, and the general case's header "
            "has 32 KB.",
            "Its 861 bytes for Wat09's header include the masked message, which its other headers "
            "leave out. Counted like them it has 480.",
            _NO_RECIPIENT_SET,
        ],
    ),
    Scenario(
        id="live-betting",
        name="Live betting",
        needs="A stadium of up to 100,000 phones, and the least time from sender to reader.",
        parameters=_AS_IN_THE_STUDY
        | {"users": "100,000", "goal": "BED", "max_header": "1 KB", "max_public_key": "10 MB"}
        | {"max_encrypt": "100 ms", "max_decrypt": "100 ms"},
        recommended=[
            Recommendation(
                scheme="gw09",
                why="for the shortest header, and the least time to encrypt and decrypt",
            ),
            _HYBRID,
        ],
        cautions=[
            "The study weighs GW09's public key, but each user's own key is just as large.",
            _NO_RECIPIENT_SET,
        ],
    ),
    Scenario(
        id="limited-distributor",
        name="Limited distributor",
        needs="Up to 100,000 peers, and a weak sender that sets up, issues keys and encrypts.",
        parameters=_AS_IN_THE_STUDY
        | {"users": "100,000", "goal": "setup=1,keygen=100,encrypt=1000"}
        | {"max_header": "100 KB", "max_decrypt": "100 ms"},
        recommended=[
            Recommendation(scheme="bgw05-special", why="if keys are issued often"),
            Recommendation(scheme="gw09", why="otherwise"),
            Recommendation(scheme="elgamal", why="to trace traitors among under 10,000 users"),
            Recommendation(scheme="gksw09", why="to trace traitors among more"),
        ],
        cautions=[_SLOW_SPLIT, _BROKEN_BASELINE, _NO_RECIPIENT_SET],
    ),
]
