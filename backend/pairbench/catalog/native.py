"""Where the native sources are, and which revision they are at."""

from pathlib import Path

from pairbench.digests import digest_files

NATIVE_DIR = Path(__file__).resolve().parents[3] / "native"


def revision(native_dir: Path = NATIVE_DIR) -> str:
    """The digest of the code that every scheme shares. Hidden files are editors' leftovers."""
    paths = (
        path
        for folder in ("arith", "sharing", "harness")
        for path in (native_dir / folder).rglob("[!.]*[!~]")
    )
    return digest_files(native_dir, filter(Path.is_file, paths))
