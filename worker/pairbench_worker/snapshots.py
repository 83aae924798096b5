"""Copies of source trees, named by their digest, so that no edit can reach a build."""

import hashlib
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory


def key(*parts: object) -> str:
    """A short folder name that changes with any of the parts."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def list_files(folder: str | Path, prefix: str = "") -> Iterator[str]:
    """Yields the relative paths of the files under a folder, several times as fast as rglob."""
    with (
        suppress(FileNotFoundError, NotADirectoryError, PermissionError),
        os.scandir(folder) as children,
    ):
        for child in children:
            if child.is_dir(follow_symlinks=False):
                yield from list_files(child.path, f"{prefix}{child.name}/")
            elif child.is_file():
                yield prefix + child.name


def files_of(root: Path, parts: Iterable[str]) -> list[str]:
    """The files in some parts of a tree, without hidden ones such as an editor's."""
    names: list[str] = []
    for part in parts:
        prefix = "" if part == "." else f"{part}/"
        names += [part] if (root / part).is_file() else list_files(root / part, prefix)
    return sorted(name for name in names if not name.rpartition("/")[2].startswith("."))


def digest(root: Path, files: Iterable[str]) -> str:
    """The SHA-256 of what `sha256sum` prints for the files."""
    lines = (f"{hashlib.sha256((root / n).read_bytes()).hexdigest()}  {n}\n" for n in files)
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def is_intact(kept: Path) -> bool:
    """Whether a snapshot is there, and has the digest that it is named by."""
    try:
        return digest(kept, files_of(kept, ["."])) == kept.name
    except OSError:
        return False


def empty(folder: Path) -> None:
    """Deletes a folder's contents. The folder stays, because its users hold locks on it."""
    for path in folder.iterdir():
        (shutil.rmtree if path.is_dir() and not path.is_symlink() else os.unlink)(path)


def snapshot(root: Path, parts: Iterable[str], store: Path) -> Path:
    """Copies parts of a tree to `store/DIGEST`, unless an intact copy is there, and returns it."""
    files = files_of(root, parts)
    if is_intact(kept := store / digest(root, files)):
        return kept
    store.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=store, prefix="draft-") as scratch:
        draft = Path(scratch, "tree")
        for name in files:
            (draft / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(root / name, draft / name)
        # Whatever the umask, because a container's user may be another.
        for path in [draft, *draft.rglob("*")]:
            path.chmod(0o755 if path.is_dir() else 0o644)
        kept = store / digest(draft, files)
        if not is_intact(kept):
            kept.mkdir(exist_ok=True)
            kept.chmod(0o755)
            empty(kept)
            for path in list(draft.iterdir()):
                path.rename(kept / path.name)
    return kept
