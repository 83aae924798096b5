"""Users' own schemes: from the descriptions in a sweep to schemes named `owner/name@version`."""

import re
from collections.abc import Iterable, Sequence

from pairbench.common import InputError
from pairbench.common.metering import declare_heavy
from pairbench.families.abe.designer import to_schemes
from pairbench.model import Catalog, Scheme
from pairbench.model.schemes import described_digest
from pairbench.model.tokens import LOCAL_OWNER
from pairbench.planning.sweeps import Sweep

MAX_SCHEMES_PER_OWNER = 500


def check_texts(descriptions: Iterable[str]) -> list[Scheme]:
    """Checks descriptions, and returns each as a draft scheme that has no owner yet."""
    # Saving a file on another system makes no new version.
    texts = (text.removeprefix("\ufeff").replace("\r\n", "\n") for text in descriptions)
    if tidied := [f"{text.rstrip()}\n" for text in texts]:
        declare_heavy()
    return to_schemes(tidied)


def _version_of(draft: Scheme, owner: str, catalog: Catalog) -> Scheme:
    """Returns the owner's version that has this exact text, or else makes the next version."""
    slug = "-".join(re.findall("[a-z0-9]+", draft.name.lower()))[:40] or "scheme"
    stem = f"{owner}/{slug}@"
    earlier = [scheme for scheme in catalog.schemes.values() if scheme.id.startswith(stem)]
    if same := next((s for s in earlier if s.description == draft.description), None):
        return same
    if sum(scheme.owner == owner for scheme in catalog.schemes.values()) >= MAX_SCHEMES_PER_OWNER:
        raise InputError(
            f"{owner} has submitted {MAX_SCHEMES_PER_OWNER} versions of schemes, which is the "
            "limit. Measure drafts with `pairbench bench`, or ask for another token.",
            "descriptions",
        )
    version = len(earlier) + 1
    return draft.model_copy(
        update={
            "id": f"{stem}{version}",
            "name": f"{draft.name} ({owner}, v{version})",
            "owner": owner,
            "q_type": None,
            "caveat": "A submitted scheme. It is checked to be correct, not secure.",
            "version": version,
            "colour": 1 + max((s.colour for s in catalog.schemes_of(draft.family)), default=-1),
            "digest": described_digest(str(draft.description), draft.placements),
            "properties": draft.properties.model_copy(update={"submitted": True}),
        }
    )


def versions_of(drafts: Iterable[Scheme], owner: str, catalog: Catalog) -> list[Scheme]:
    schemes = []
    for draft in drafts:
        schemes.append(_version_of(draft, owner, catalog))
        catalog = catalog.including(schemes)
    return schemes


def add_own_schemes(
    sweep: Sweep, drafts: Sequence[Scheme], owner: str, catalog: Catalog
) -> tuple[Sweep, Catalog, list[Scheme]]:
    """Turns a sweep's descriptions into the owner's schemes. Returns the sweep with their ids, a
    catalog that has them, and those that are new."""
    own = {scheme.id: scheme for scheme in versions_of(drafts, owner, catalog)}
    new = [scheme for scheme in own.values() if scheme.id not in catalog.schemes]
    named = {"schemes": [*sweep.schemes, *own], "descriptions": []}
    return sweep.model_copy(update=named), catalog.including(new), new


def add_local_schemes(sweep: Sweep, catalog: Catalog) -> tuple[Sweep, Catalog]:
    return add_own_schemes(sweep, check_texts(sweep.descriptions), LOCAL_OWNER, catalog)[:2]
