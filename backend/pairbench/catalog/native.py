"""Where the native sources are, and which revision they are at."""

from pathlib import Path

from pairbench.digests import digest_files

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries native/, migrations/ and frontend/dist/ here, laid out as in a checkout.
_BUNDLE = _PACKAGE / "bundled"
NATIVE_DIR = (_BUNDLE if _BUNDLE.is_dir() else _PACKAGE.parents[1]) / "native"


def revision(native_dir: Path = NATIVE_DIR) -> str:
    """The digest of the code that every scheme shares. Hidden files are editors' leftovers."""
    paths = (
        path
        for folder in ("arith", "sharing", "harness")
        for path in (native_dir / folder).rglob("[!.]*[!~]")
    )
    return digest_files(native_dir, filter(Path.is_file, paths))
