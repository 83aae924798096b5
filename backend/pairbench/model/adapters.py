"""Adapters: the folders through which outside libraries are measured.

docs/reference/adapters.md describes them.
"""

import os
import re
import tomllib
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, PositiveFloat, PositiveInt, ValidationError, model_validator
from pydantic.json_schema import SkipJsonSchema

from pairbench.common import InputError, digest, resolve
from pairbench.common.digests import digest_bytes
from pairbench.common.inputs import first_problem
from pairbench.model.curves import CURVES, LIBRARY_CURVES
from pairbench.model.methods import OWN_IMPLEMENTATION
from pairbench.model.native import NATIVE_DIR

ADAPTERS_DIR = NATIVE_DIR.parent / "adapters"
MANIFEST = "adapter.toml"
ID_PATTERN = "^[a-z0-9][a-z0-9.-]{0,39}$"
VERSION_PATTERN = "^[0-9A-Za-z][0-9A-Za-z.+_-]{0,59}$"
# Folders that a build by hand leaves behind.
_LEFTOVERS = {"target", "__pycache__"}

Language = Literal["c", "go", "python", "rust"]
# Those that native/adapters/blocks.c can check.
AdaptedBlock = Literal[
    "g1_variable_mul", "g1_short_mul", "g1_two_base_mul", "g1_multi_mul",
    "g1_addition", "g1_hash", "g1_read",
    "g2_variable_mul", "g2_short_mul", "g2_two_base_mul", "g2_multi_mul",
    "g2_addition", "g2_hash", "g2_read",
    "pairing", "gt_variable_exp", "gt_read",
]  # fmt: skip
PolicyFeature = Literal["thresholds", "negation", "repeats"]


class Promise(BaseModel, frozen=True, extra="forbid"):
    holds: Literal["yes", "partly", "no", "not stated", "not applicable"]
    detail: str
    source: str = Field(description="Where the library's docs or code say so")
    not_for: list[AdaptedBlock] = Field([], description="The building blocks that it leaves out")


class Promises(BaseModel, frozen=True, extra="forbid"):
    constant_time: Promise = Field(title="Constant time")
    cca_security: Promise = Field(title="CCA security")
    validation: Promise = Field(title="Validation of inputs")
    serialisation: Promise = Field(title="Serialisation")
    single_thread: Promise = Field(title="One thread")

    def for_operation(self, operation: str) -> "Promises":
        """Takes back each promise that leaves the operation out."""
        broken = ((name, each) for name, each in self if operation in each.not_for)
        return self.model_copy(update={n: p.model_copy(update={"holds": "no"}) for n, p in broken})


class BlockRemark(BaseModel, frozen=True, extra="forbid"):
    """A remark that goes only with the figures that it concerns."""

    text: str
    blocks: Annotated[list[AdaptedBlock], Field(min_length=1)]
    curves: list[str] = Field([], description="If none is named, all")
    caveat: bool = Field(False, description="Whether it must go with each such figure")


class AdaptedScheme(BaseModel, frozen=True, extra="forbid"):
    """What a library has of one scheme of the catalog."""

    blocks: list[AdaptedBlock] = Field([], description="The building blocks that it has")
    takes: list[PolicyFeature] = Field([], description="What a policy may have besides AND and OR")
    max_leaves: PositiveInt | None = Field(None, description="The most leaves of a policy")
    max_held: PositiveInt | None = Field(None, description="The most attributes that are held")
    max_brackets: PositiveInt | None = Field(
        None, description="The deepest brackets of a policy, where AND binds tighter than OR"
    )
    relative_cost: PositiveFloat = Field(1, description="Its time against `plain`, for estimates")
    remarks: list[str] = []
    block_remarks: list[BlockRemark] = []

    def remarks_on(self, curve: str, blocks: Collection[str], *, caveat: bool) -> list[str]:
        """Of `block_remarks`, either the caveats or the others that concern these figures."""
        return [
            each.text
            for each in self.block_remarks
            if each.caveat == caveat
            and curve in (each.curves or [curve])
            and set(blocks) & set(each.blocks)
        ]


class Recipe(BaseModel, frozen=True, extra="forbid"):
    """How an adapter is built."""

    language: Language
    # For `sh`, in place of the language's own. It leaves the program as ./adapter.
    command: str | None = None
    # The programs that the command needs besides the language's.
    needs: list[Literal["c++", "cmake"]] = []
    # A folder with the library's source, which the build gets as ./library.
    library: str | None = None

    @model_validator(mode="after")
    def _has_a_command(self) -> Self:
        if self.language == "c" and not self.command:
            raise InputError("C has no usual build, so give a `command` that makes ./adapter.")
        return self


class Manifest(BaseModel, frozen=True, extra="forbid"):
    name: str
    version: Annotated[str, Field(pattern=VERSION_PATTERN, description="Of the library")]
    curves: Annotated[list[str], Field(min_length=1)]
    schemes: Annotated[dict[str, AdaptedScheme], Field(min_length=1)]
    timed: str = Field(description="What is inside its times")
    caveat: str | None = Field(None, description="What must go with every figure of it")
    promises: Promises
    build: SkipJsonSchema[Recipe] = Field(exclude=True)


class Adapter(Manifest, frozen=True):
    id: str
    digest: str = Field(description="Of the library's version, and the adapter's code and lock")
    # By path, as they were read. A build gets these, so that no later edit can reach it.
    files: SkipJsonSchema[dict[str, bytes]] = Field(exclude=True, repr=False)

    def within(self, schemes: Collection[str]) -> Self:
        """This adapter without the schemes that a catalog lacks."""
        kept = {key: own for key, own in self.schemes.items() if key in schemes}
        return self.model_copy(update={"schemes": kept})


def installed_adapters() -> dict[str, Adapter]:
    """Reads the shipped adapters and the operator's, which replace those of the same name."""
    folders = [ADAPTERS_DIR]
    if named := os.environ.get("PAIRBENCH_ADAPTERS_DIR"):
        folders.append(Path(named).expanduser())
        if not folders[-1].is_dir() or (folders[-1] / MANIFEST).exists():
            message = f"{named} is no folder of adapters. Name one that has a folder for each."
            raise InputError(message, "PAIRBENCH_ADAPTERS_DIR")
    manifests = (path for each in folders for path in sorted(each.glob(f"[!.]*/{MANIFEST}")))
    return {adapter.id: adapter for adapter in (read_adapter(path.parent) for path in manifests)}


def read_adapter(folder: Path, library: Path | None = None) -> Adapter:
    """Reads an adapter, whose id is its folder's name. An error names the manifest.

    `library` is a folder of source to use in place of the one that the manifest names.
    """
    try:
        return _read(folder, library)
    except OSError as error:
        cause = f"cannot read {error.filename}: {error.strerror}."
    except ValidationError as error:
        cause = str(first_problem(error.errors()))
    except ValueError as error:
        cause = str(error)
    raise InputError(cause, str(folder / MANIFEST))


def _read(folder: Path, library: Path | None) -> Adapter:
    manifest = Manifest.model_validate(tomllib.loads((folder / MANIFEST).read_text("utf-8-sig")))
    key = Path(os.path.abspath(folder)).name.lower().replace("_", "-")  # noqa: PTH100 - keeps links
    if key == OWN_IMPLEMENTATION or not re.fullmatch(ID_PATTERN, key):
        raise InputError(
            f"its folder's name is its id, which cannot be {key!r}. Name it after the library, "
            "with up to 40 letters, digits and hyphens."
        )
    known = [curve.id for curve in (*CURVES, *LIBRARY_CURVES) if curve.pairing]
    curves = [resolve(name, known, "curve", "curves") for name in manifest.curves]
    remarks = (each for own in manifest.schemes.values() for each in own.block_remarks)
    if strays := [name for each in remarks for name in each.curves if name not in curves]:
        raise InputError(f"a remark is on {strays[0]!r}. Name one of {', '.join(curves)}.")
    files = dict(_files_in(folder))
    if manifest.build.library is not None:
        files = {name: data for name, data in files.items() if not name.startswith("library/")}
        files |= _files_in(library or folder / manifest.build.library, "library/")
    elif library:
        raise InputError("its [build] has no `library`, so it cannot take another source. Add one.")
    # What only describes it is left out, so that a correction discards no measurement.
    code = {name: digest_bytes(data) for name, data in files.items() if not name.endswith(".md")}
    build = manifest.build.model_dump(exclude={"library"})
    fields = dict(manifest, curves=curves, id=key, files=files)
    return Adapter(**fields, digest=digest([manifest.version, build, code]))


def _files_in(folder: Path, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.name in (MANIFEST, *_LEFTOVERS):
            continue
        if path.is_dir():
            yield from _files_in(path, f"{prefix}{path.name}/")
        else:
            yield prefix + path.name, path.read_bytes()
