"""The C of described schemes, in a folder of the cache that the builds read."""

from pathlib import Path

from pairbench.common import InputError
from pairbench.families.abe.designer import generate_c
from pairbench.model import Scheme
from pairbench_worker.errors import HostError
from pairbench_worker.snapshots import key
from pairbench_worker.space import CacheSpace


def make_folder(folder: Path) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    # Whatever the umask, because a container's user may be another.
    folder.chmod(0o755)
    return folder


def target_of(scheme: Scheme, folder: Path, space: CacheSpace) -> str:
    """Returns the scheme's target in the build, after writing its C if that is generated."""
    if not (scheme.generated and scheme.description):
        return scheme.id
    try:
        source = generate_c(scheme.description)
    except InputError as error:
        raise HostError(f"The description of {scheme.id} gives no program: {error}") from None
    return add_source(source, scheme.family, folder, space)


def add_source(source: str, family: str, folder: Path, space: CacheSpace) -> str:
    """Writes a scheme's C where builds find it. Returns its target, named by the content."""
    target = f"described-{key(source)}"
    file = make_folder(make_folder(folder) / family) / f"{target}.c"
    if not file.exists() or file.read_bytes() != source.encode():
        draft = file.with_suffix(".draft")
        draft.write_text(source, "utf-8")
        draft.chmod(0o644)
        draft.rename(file)
    space.use(file)
    return target
