"""What can be measured: families, schemes and curves."""

from dataclasses import dataclass
from pathlib import Path

from pairbench.catalog.curves import CURVES, SECURITY_BANDS, Curve
from pairbench.catalog.families import FAMILIES, Arithmetic, Family, Goal, Sharing
from pairbench.catalog.native import NATIVE_DIR, revision
from pairbench.catalog.schemes import Placement, Properties, Scheme, Universe, read_scheme
from pairbench.inputs import resolve

__all__ = [
    "NATIVE_DIR",
    "SECURITY_BANDS",
    "Arithmetic",
    "Catalog",
    "Curve",
    "Family",
    "Goal",
    "Placement",
    "Properties",
    "Scheme",
    "Sharing",
    "Universe",
    "load_catalog",
    "revision",
]


@dataclass(frozen=True)
class Catalog:
    """The dictionaries are keyed by id. The methods take a name as a user typed it."""

    families: dict[str, Family]
    schemes: dict[str, Scheme]
    curves: dict[str, Curve]

    def family(self, name: str, field: str = "family") -> Family:
        return self.families[resolve(name, self.families, "family", field)]

    def scheme(self, name: str, field: str = "schemes") -> Scheme:
        return self.schemes[resolve(name, self.schemes, "scheme", field)]

    def curve(self, name: str, field: str = "curves") -> Curve:
        return self.curves[resolve(name, self.curves, "curve", field)]

    def curves_in(self, security: str) -> list[str]:
        return [curve.id for curve in self.curves.values() if curve.security == security]


def load_catalog(native_dir: Path = NATIVE_DIR) -> Catalog:
    """Reads the schemes afresh, so the digests are those of the sources as they are now."""
    entries = sorted(native_dir.glob("schemes/*/[!.]*.toml"), key=lambda path: path.stem)
    return Catalog(
        families={family.id: family for family in FAMILIES},
        schemes={scheme.id: scheme for scheme in map(read_scheme, entries)},
        curves={curve.id: curve for curve in CURVES},
    )
