"""The curves, one entry each."""

import re
from typing import Literal

from pydantic import BaseModel, Field
from pydantic.json_schema import SkipJsonSchema

from pairbench.common import InputError, resolve

DEFAULT_CURVE = "bls12-381"
SECURITY_BANDS = ("100", "125-128", "129-135", "192")

_ABE_SQUARED = "ABE Squared: Accurately Benchmarking Efficiency of Attribute-Based Encryption"
_BROADCAST_STUDY = "A Performance Evaluation of Pairing-Based Broadcast Encryption Systems"
_GNARK = (
    "gnark-crypto's documentation, which follows \"On the alpha value of polynomials in the tower "
    'number field sieve algorithm"'
)
_FINESSE = "Finesse: An Agile Design Framework for Pairing-based Cryptography"
_ENDOMORPHIC_ONLY = {"EP_PLAIN": "off", "EP_SUPER": "off"}


def read_band(text: str) -> str:
    """Reads a security band by its name, or by bits that lie in it: 128 is `125-128`."""
    if bits := re.fullmatch(r"([0-9]{1,4})[ -]?(bits?)?", text.strip().lower()):
        for band in SECURITY_BANDS:
            ends = band.split("-")
            if int(ends[0]) <= int(bits[1]) <= int(ends[-1]):
                return band
        raise InputError(
            f"no security band has {bits[1]} bits. Choose from {', '.join(SECURITY_BANDS)}."
        )
    return resolve(text, SECURITY_BANDS, "security band")


def _assembly(bits: int, qnres: str) -> dict[str, str]:
    """RELIC's options for its x86-64 assembly, with a prime of so many bits."""
    return {"ARITH": f"x64-asm-{-(-bits // 64)}l", "FP_PRIME": str(bits), "FP_QNRES": qnres}


class ElementBytes(BaseModel, frozen=True):
    """Compressed. A group that the curve does not have takes 0."""

    g1: int
    g2: int
    gt: int


class Tower(BaseModel, frozen=True):
    """Fp2 is Fp with a root u of `u_squared`. The fields above it adjoin roots of `xi` + u."""

    u_squared: int = -1
    xi: int = 1

    @property
    def flags(self) -> str:
        return f"-DPB_U_SQUARED={self.u_squared} -DPB_XI={self.xi}"


class CurveSeed(BaseModel, frozen=True):
    """The integer at which a family's polynomials give a curve."""

    family: Literal["BN", "BLS12", "BLS24"]
    x: int

    @property
    def g2_degree(self) -> int:
        return 4 if self.family == "BLS24" else 2

    @property
    def order(self) -> int:
        x = self.x
        if self.family == "BN":
            return 36 * x**4 + 36 * x**3 + 18 * x**2 + 6 * x + 1
        power = x**4 if self.family == "BLS24" else x**2
        return power**2 - power + 1

    @property
    def prime(self) -> int:
        x = self.x
        return self.order + 6 * x**2 if self.family == "BN" else (x - 1) ** 2 * self.order // 3 + x


class Curve(BaseModel, frozen=True):
    id: str
    name: str
    security: str
    security_bits: int
    security_source: str
    element_bytes: ElementBytes
    # As many as the order of its groups takes.
    scalar_bytes: int
    # With it, libraries' building blocks are checked. A curve with no pairing has none.
    seed: SkipJsonSchema[CurveSeed | None] = Field(default=None, exclude=True)
    relic_name: str
    relic_options: dict[str, str]
    # Time against BLS12-381. It only serves to estimate how long a cell will take.
    relative_cost: float
    # Without a pairing there is G1 alone.
    pairing: bool = True
    # The folder of native/arith/backends/ that provides the curve, or empty if only
    # libraries have it. The API does not show it.
    backend: SkipJsonSchema[str] = Field(default="relic", exclude=True)
    # What `tuned` is compiled for. At start-up it checks that this is RELIC's.
    tower: SkipJsonSchema[Tower] = Field(default=Tower(), exclude=True)
    # Techniques of `tuned` that this curve goes without. `reference`'s routines stand in.
    tuned_lacks: list[str] = []


CURVES = (
    Curve(
        id="bn254",
        name="BN254",
        security="100",
        security_bits=100,
        security_source=f"{_BROADCAST_STUDY}, section 3. This is RELIC's BN254, with "
        "x = -(2^62 + 2^55 + 1) and b = 2. It is not Ethereum's curve of that name (alt_bn128)",
        element_bytes=ElementBytes(g1=33, g2=65, gt=256),
        scalar_bytes=32,
        seed=CurveSeed(family="BN", x=-(2**62 + 2**55 + 1)),
        relic_name="BN_P254",
        relic_options=_assembly(254, qnres="on"),
        relative_cost=0.4,
    ),
    Curve(
        id="bls12-381",
        name="BLS12-381",
        security="125-128",
        security_bits=126,
        security_source=f"{_ABE_SQUARED}, section 3.2",
        element_bytes=ElementBytes(g1=49, g2=97, gt=384),
        scalar_bytes=32,
        seed=CurveSeed(family="BLS12", x=-0xD201000000010000),
        relic_name="B12_P381",
        relic_options=_assembly(381, qnres="on") | _ENDOMORPHIC_ONLY,
        relative_cost=1.0,
    ),
    Curve(
        id="bn382",
        name="BN382",
        security="125-128",
        security_bits=125,
        security_source=f"{_ABE_SQUARED}, section 3.2: the lower end of the range given",
        element_bytes=ElementBytes(g1=49, g2=97, gt=384),
        scalar_bytes=48,
        seed=CurveSeed(family="BN", x=-(2**94 + 2**78 + 2**67 + 2**64 + 2**48 + 1)),
        relic_name="BN_P382",
        relic_options=_assembly(382, qnres="on") | _ENDOMORPHIC_ONLY,
        relative_cost=1.3,
    ),
    Curve(
        id="bls12-377",
        name="BLS12-377",
        security="125-128",
        security_bits=126,
        security_source=_GNARK,
        element_bytes=ElementBytes(g1=49, g2=97, gt=384),
        scalar_bytes=32,
        seed=CurveSeed(family="BLS12", x=0x8508C00000000001),
        relic_name="B12_P377",
        tower=Tower(u_squared=-5, xi=0),
        relic_options=_assembly(377, qnres="off") | _ENDOMORPHIC_ONLY,
        relative_cost=1.4,
    ),
    Curve(
        id="bls24-315",
        name="BLS24-315",
        security="125-128",
        security_bits=126,
        security_source=f"Half the 253 bits of the group order. The field has 160 by {_GNARK}",
        element_bytes=ElementBytes(g1=41, g2=161, gt=640),
        scalar_bytes=32,
        seed=CurveSeed(family="BLS24", x=-0xBFCFFFFF),
        relic_name="B24_P315",
        tower=Tower(u_squared=-13, xi=0),
        relic_options=_assembly(315, qnres="off") | _ENDOMORPHIC_ONLY,
        relative_cost=3.5,
    ),
    Curve(
        id="p-256",
        name="NIST P-256",
        security="125-128",
        security_bits=128,
        security_source="Half the 256 bits of the group order",
        element_bytes=ElementBytes(g1=33, g2=0, gt=0),
        scalar_bytes=32,
        relic_name="NIST_P256",
        relic_options={},
        relative_cost=0.4,
        pairing=False,
        backend="p256",
        tuned_lacks=["window tables", "shared doublings"],
    ),
    Curve(
        id="bls12-446",
        name="BLS12-446",
        security="129-135",
        security_bits=132,
        security_source=f"{_ABE_SQUARED}, section 3.2",
        element_bytes=ElementBytes(g1=57, g2=113, gt=448),
        scalar_bytes=38,
        seed=CurveSeed(family="BLS12", x=-(2**74 + 2**73 + 2**63 + 2**57 + 2**50 + 2**17 + 1)),
        relic_name="B12_P446",
        relic_options=_assembly(446, qnres="on") | _ENDOMORPHIC_ONLY,
        relative_cost=1.5,
    ),
    Curve(
        id="bn446",
        name="BN446",
        security="129-135",
        security_bits=132,
        security_source=f"{_ABE_SQUARED}, section 3.2",
        element_bytes=ElementBytes(g1=57, g2=113, gt=448),
        scalar_bytes=56,
        seed=CurveSeed(family="BN", x=2**110 + 2**36 + 1),
        relic_name="BN_P446",
        tower=Tower(xi=16),
        relic_options=_assembly(446, qnres="off") | _ENDOMORPHIC_ONLY,
        relative_cost=2.0,
    ),
    Curve(
        id="bls12-455",
        name="BLS12-455",
        security="129-135",
        security_bits=132,
        security_source=f"{_ABE_SQUARED}, section 3.2: its figure for the smaller BLS12-446",
        element_bytes=ElementBytes(g1=58, g2=115, gt=456),
        scalar_bytes=39,
        seed=CurveSeed(family="BLS12", x=2**76 + 2**53 + 2**31 + 2**11),
        relic_name="B12_P455",
        relic_options=_assembly(455, qnres="on") | _ENDOMORPHIC_ONLY,
        relative_cost=1.7,
    ),
    Curve(
        id="bls24-509",
        name="BLS24-509",
        security="192",
        security_bits=192,
        security_source=f"{_FINESSE}, table 2",
        element_bytes=ElementBytes(g1=65, g2=257, gt=1024),
        scalar_bytes=52,
        seed=CurveSeed(family="BLS24", x=-(2**51 + 2**28 - 2**11 + 1)),
        relic_name="B24_P509",
        relic_options=_assembly(509, qnres="on") | _ENDOMORPHIC_ONLY,
        relative_cost=5.0,
    ),
)

# Only outside libraries run on these.
LIBRARY_CURVES = (
    Curve(
        id="alt-bn128",
        name="alt_bn128",
        security="100",
        security_bits=103,
        security_source=f"{_GNARK}. This is Ethereum's curve, with b = 3. Many libraries call it "
        "BN254, but it is not RELIC's curve of that name",
        element_bytes=ElementBytes(g1=33, g2=65, gt=256),
        scalar_bytes=32,
        seed=CurveSeed(family="BN", x=4965661367192848881),
        relic_name="",
        relic_options={},
        relative_cost=0.4,
        backend="",
    ),
)

# What a reader must know about either of two curves that go by one name.
NAMESAKES = {
    ("bn254", "alt-bn128"): "Ethereum's BN254 is alt_bn128 here, and BN254 is another curve.",
}
