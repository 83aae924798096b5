"""What can be measured: families, schemes and curves."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pairbench.catalog.curves import CURVES, SECURITY_BANDS, Curve
from pairbench.catalog.families import DEFAULT_FAMILY, FAMILIES
from pairbench.catalog.families.model import Arithmetic, Family, Goal, Operation, Sharing
from pairbench.catalog.native import NATIVE_DIR
from pairbench.catalog.parameters import Parameters
from pairbench.catalog.revisions import read_revisions, revisions
from pairbench.catalog.schemes import Placement, Properties, Scheme, Universe, read_schemes
from pairbench.inputs import resolve

__all__ = [
    "NATIVE_DIR",
    "SECURITY_BANDS",
    "Arithmetic",
    "Catalog",
    "Curve",
    "Family",
    "Goal",
    "Operation",
    "Parameters",
    "Placement",
    "Properties",
    "Scheme",
    "Sharing",
    "Universe",
    "load_catalog",
    "read_revisions",
    "revisions",
]


@dataclass(frozen=True)
class Catalog:
    """The dictionaries are keyed by id. The methods take a name as a user typed it."""

    families: dict[str, Family]
    schemes: dict[str, Scheme]
    curves: dict[str, Curve]
    # Uploaded circuits, in their canonical bytes.
    circuits: Mapping[str, bytes] = field(default_factory=dict)

    def family(self, name: str, field: str = "family") -> Family:
        return self.families[resolve(name, self.families, "family", field)]

    def scheme(self, name: str, field: str = "schemes") -> Scheme:
        return self.schemes[resolve(name, self.schemes, "scheme", field)]

    def curve(self, name: str, field: str = "curves") -> Curve:
        return self.curves[resolve(name, self.curves, "curve", field)]

    def schemes_of(self, family: str) -> list[Scheme]:
        return [scheme for scheme in self.schemes.values() if scheme.family == family]

    def family_for(self, fields: Collection[str]) -> Family:
        """The first whose workloads have all these fields, or else the default."""
        for family in self.families.values():
            if set(fields) <= {field.id for field in family.workload_fields}:
                return family
        return self.families[DEFAULT_FAMILY]

    def curves_in(self, security: str, family: str = DEFAULT_FAMILY) -> list[str]:
        """Those of the band that some scheme of the family could run on."""
        any_will_do = not all(scheme.needs_pairing for scheme in self.schemes_of(family))
        in_band = (curve for curve in self.curves.values() if curve.security == security)
        return [curve.id for curve in in_band if curve.pairing or any_will_do]

    def including(self, schemes: Iterable[Scheme]) -> "Catalog":
        return replace(self, schemes=self.schemes | {scheme.id: scheme for scheme in schemes})

    def at_versions(self, digests: Mapping[str, str], *, with_caveat: bool = False) -> "Catalog":
        """With these schemes as they were measured. The caveat singles out those that differ."""
        changed = "Measured with an earlier version of its code." if with_caveat else ""
        return self.including(
            scheme.model_copy(
                update={
                    "digest": digest,
                    "caveat": f"{scheme.caveat or ''} {changed}".strip() or None,
                }
            )
            for name, digest in digests.items()
            if (scheme := self.schemes.get(name)) and scheme.digest != digest
        )


def load_catalog(native_dir: Path = NATIVE_DIR) -> Catalog:
    """Reads the schemes afresh, so the digests are those of the sources as they are now."""
    return Catalog(
        families={family.id: family for family in FAMILIES},
        schemes={scheme.id: scheme for scheme in read_schemes(native_dir / "schemes")},
        curves={curve.id: curve for curve in CURVES},
    )
