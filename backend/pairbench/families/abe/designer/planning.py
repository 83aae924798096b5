"""The plan of a description, and the scheme that it makes for a catalog."""

from collections.abc import Iterable

from pairbench.common import InputError, in_field, join_words, spend
from pairbench.model import Placement, Properties, Scheme
from pairbench.model.native import NATIVE_DIR
from pairbench.model.schemes import Group, described_digest

from .design import Design, check, derive
from .estimates import variants_of
from .folding import FoldedPairing, pairings_formula, pairings_symbol
from .indices import ATTRIBUTE, LABEL, RHO, ROWS
from .limits import LIMITS
from .models import PairingStep, Plan, PlannedPlacement, RefusedPlacement, Traits
from .notation import typeset
from .polynomials import ONE, Role, spell

_SUFFIX = ".scheme.toml"
_NOT_PROVED = (
    "Decryption is proved correct. The scheme is not proved secure: a proof for one placement need "
    "not cover another."
)

_STEPS_PER_LOAD, _STEPS_PER_PLACEMENT = 200_000, 700


def shipped() -> dict[str, str]:
    """Reads the descriptions of the catalog's schemes, by id."""
    paths = sorted(NATIVE_DIR.glob(f"schemes/*/[!.]*{_SUFFIX}"), key=lambda path: path.name)
    return {path.name.removesuffix(_SUFFIX): path.read_text("utf-8") for path in paths}


def plan(text: str) -> Plan:
    return _plan_of(check(text))


def _plan_of(design: Design) -> Plan:
    description, variants = design.description, variants_of(design)
    drawn, reading = description.with_role(Role.MASTER, Role.FIXED), description.reading
    bounded = any(each.name.index in (ATTRIBUTE, LABEL) for each in drawn)
    placements = [
        PlannedPlacement(
            placement=placement,
            spelling=design.spelling_of(placement),
            variants=[name for name, named in variants.items() if named == placement],
            copies=[
                spell(base.value)
                for base in design.bases.published.values()
                if len(base.groups(placement)) > 1
            ],
            order=[_step(design, fold, placement) for fold in design.folds],
        )
        for placement in design.placements
    ]
    traits = Traits(
        random_oracle=bool(description.with_role(Role.HASHED)),
        negation=reading.negation,
        multi_authority=reading.multi_authority,
    )
    if description.policy_side:
        of_policies = {
            "universe": "bounded" if bounded else "large",
            "multi_use": description.multi_use,
            "reuse": reading.reuse,
            "max_attributes": description.degree if design.leaks.bounded else None,
        }
        traits = traits.model_copy(update=of_policies)
    return Plan(
        name=description.name,
        family=design.family,
        properties=traits,
        equations=typeset(design),
        classes=[str(each) for each in design.classes],
        placements=placements,
        refused_placements=[
            RefusedPlacement(placement=each, spelling=design.spelling_of(each), attack=attack)
            for each, attack in design.leaks.refused
        ],
        pairings=pairings_formula(design.folds, reading),
        symbols=dict(pairings_symbol(f.hub.index, reading) for f in design.folds if f.hub.index),
        remarks=_remarks(design, placements),
    )


def to_scheme(text: str, id: str) -> Scheme:
    design = derive(text)
    planned = _plan_of(design)
    return Scheme(
        id=id,
        family=planned.family,
        name=planned.name,
        colour=0,
        digest=described_digest(text, design.placements),
        properties=Properties(**planned.properties.model_dump(exclude={"max_attributes"})),
        remarks=[*planned.remarks, *_refusals(design)],
        caveat=_caveat(design),
        description=text,
        generated=True,
        equations={name: [each.text for each in own] for name, own in planned.equations.items()},
        classes=planned.classes,
        placements=design.placements,
        variants=variants_of(design),
    )


def to_schemes(texts: Iterable[str]) -> list[Scheme]:
    """Turns descriptions into draft schemes, under one limit on their total work. Where only
    `check` refuses one, its draft has the cause as its caveat, so that its results open."""
    schemes, load = [], 0.0
    for index, text in enumerate(texts):
        field = f"descriptions[{index}]"
        with in_field(field):
            design = derive(text)
        if (load := load + design.load) > LIMITS.load:
            raise InputError(
                "together with those before it, this takes more work to check than the limit for "
                "one sweep. Put it in another.",
                field,
            )
        # Afterwards, since the limits of the language bound one description already.
        steps = _STEPS_PER_LOAD * design.load + _STEPS_PER_PLACEMENT * len(design.placements)
        spend(round(steps), "checking the descriptions")
        schemes.append(to_scheme(text, "draft"))
    return schemes


def _step(design: Design, fold: FoldedPairing, placement: Placement) -> PairingStep:
    hub_group = placement[design.label(fold.hub)]
    partners = [partner for each in fold.sums for partner in each.partners]
    summed = any(each.over for each in fold.sums)
    scaled = summed or any(each.factor != ONE for each in fold.sums)
    scaled_in: Group | None = None
    if scaled or any(abs(partner.coefficient) != 1 for partner in partners):
        one_each = fold.hub.index in (*ROWS, RHO) and all(e.over != ATTRIBUTE for e in fold.sums)
        many = not one_each and (len(partners) > 1 or summed)
        scaled_in = "g2" if many and hub_group == "g1" else "g1"
    return PairingStep(
        hub=str(fold.hub),
        hub_group=hub_group,
        partners=list(dict.fromkeys(str(partner.component) for partner in partners)),
        pairings=pairings_symbol(fold.hub.index, design.description.reading)[0],
        scaled_in=scaled_in,
    )


def _remarks(design: Design, placements: list[PlannedPlacement]) -> list[str]:
    remarks = [_NOT_PROVED]
    if copying := [each for each in placements if each.copies]:
        copies = dict.fromkeys(base for each in copying for base in each.copies)
        remarks.append(
            f"Some placements publish {', '.join(copies)} in both groups, which lets anyone test "
            "Diffie-Hellman tuples and can break a scheme that was proved for an asymmetric "
            f"pairing. They are: {'; '.join(each.spelling for each in copying)}."
        )
    if caveat := _caveat(design):
        remarks.append(caveat)
    return remarks


def _caveat(design: Design) -> str | None:
    description, leaks = design.description, design.leaks
    if leaks.refusal:
        return f"It can no longer be measured, because {leaks.refusal}"
    if not leaks.bounded:
        return None
    if description.policy_side is None:
        return (
            f"Its degree bounds the keys ever issued to {description.degree}. More than that "
            "interpolate the key of any identity."
        )
    bounded = {"policy" if side == description.policy_side else "set" for side in leaks.bounded}
    noun = "attribute" if description.degree == 1 else "attributes"
    return (
        f"Its degree bounds a {' or a '.join(sorted(bounded))} to {description.degree} {noun}. A "
        "larger one still decrypts, but may leak the mask by interpolation."
    )


def _refusals(design: Design) -> list[str]:
    spellings: dict[str, list[str]] = {}
    for placement, attack in design.leaks.refused:
        spellings.setdefault(attack, []).append(design.spelling_of(placement))
    return [
        f"The placements {join_words(own)} are refused. {attack}"
        for attack, own in spellings.items()
    ]
