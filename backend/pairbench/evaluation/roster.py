"""The schemes of a report: their keys, their order and their printed names."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from pairbench.common import InputError, resolve
from pairbench.evaluation.settings import ReportSettings, SecurityClaim
from pairbench.model import Catalog, Scheme


def slug(text: object) -> str:
    """Spells text for a file's name or a macro's key."""
    return "-".join(re.findall("[a-z0-9]+", str(text).lower().replace("%", " percent")))


@dataclass(frozen=True)
class Roster:
    # Its schemes have their printed names, and what is claimed of them.
    catalog: Catalog
    # By id, in the report's order.
    keys: dict[str, str]
    ours: str | None
    # By id.
    claims: dict[str, SecurityClaim]


def _written_name(scheme: Scheme) -> str:
    return scheme.name.removesuffix(f" ({scheme.owner}, v{scheme.version})")


def _keys_and_names(schemes: list[Scheme]) -> dict[str, tuple[Scheme, str]]:
    """A user's scheme goes without its owner, and without its version unless it has a namesake."""

    def stem(scheme: Scheme) -> str:
        return slug(scheme.id.rpartition("/")[2].partition("@")[0]) or "scheme"

    stems, names = Counter(map(stem, schemes)), Counter(map(_written_name, schemes))
    found: dict[str, tuple[Scheme, str]] = {}
    for scheme in schemes:
        key, name = stem(scheme), _written_name(scheme)
        if scheme.owner and (stems[key] > 1 or names[name] > 1 or key in found):
            versions = (f"v{scheme.version}{f'-{n}' if n > 1 else ''}" for n in count(1))
            version = next(each for each in versions if f"{key}-{each}" not in found)
            key, name = f"{key}-{version}", f"{name} ({version})"
        found[key] = scheme, name
    return found


def _as_claimed(scheme: Scheme, claim: SecurityClaim) -> Scheme:
    if not scheme.owner:
        raise InputError(
            f"the catalog states the security of {scheme.id}. Claim it only of a submitted scheme.",
            "claims",
        )
    properties = scheme.properties.model_copy(update={"security_model": claim.security_model})
    return scheme.model_copy(update={"properties": properties, "q_type": claim.q_type})


def read_roster(catalog: Catalog, measured: Collection[str], settings: ReportSettings) -> Roster:
    schemes = [scheme for scheme in catalog.schemes.values() if scheme.id in measured]
    # An order that does not depend on the owners, who may be withheld.
    schemes.sort(key=lambda s: (s.version or 0, str(s.owner and s.description)))
    known = _keys_and_names(schemes)

    def key_of(name: str, field: str) -> str:
        return resolve(name, known, "measured scheme", field)

    order = list(dict.fromkeys(key_of(name, "schemes") for name in settings.schemes)) or [*known]
    ours = settings.ours and key_of(settings.ours, "ours")
    if ours and ours not in order:
        raise InputError(f"{ours} is not among `schemes`. Add it there.", "ours")
    names = {key: known[key][1] + (" (ours)" if key == ours else "") for key in known}
    names |= {key_of(key, "names"): name for key, name in settings.names.items()}
    printed = Counter((known[key][0].family, names[key]) for key in order)
    if twice := next((name for (_, name), uses in printed.items() if uses > 1), None):
        raise InputError(f"two schemes would be printed as {twice!r}. Rename one.", "names")
    claims = {key_of(key, "claims"): claim for key, claim in settings.claims.items()}
    known |= {key: (_as_claimed(known[key][0], c), known[key][1]) for key, c in claims.items()}
    return Roster(
        catalog.including(known[key][0].model_copy(update={"name": names[key]}) for key in order),
        {known[key][0].id: key for key in order},
        known[ours][0].id if ours else None,
        {known[key][0].id: claim for key, claim in claims.items()},
    )
