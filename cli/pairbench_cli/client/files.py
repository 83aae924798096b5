"""Opening the files that commands read and write."""

import secrets
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO, Annotated

from typer import Option

from pairbench.common import InputError

Output = Annotated[
    Path | None,
    Option("--output", "-o", dir_okay=False, metavar="FILE", help="Written whole or not at all."),
]


# What a file's suffix promises. Any other, such as .txt or .id, promises nothing.
_SUFFIXES = {
    "json": ".json",
    "csv": ".csv",
    "markdown": ".md .markdown",
    "latex": ".tex .latex",
    "bibtex": ".bib .bibtex",
    "gzip": ".gz .gzip",
    "PDF": ".pdf",
    "a picture": ".svg .png .jpg .jpeg .gif .webp .eps .ps .tif .tiff",
    "a spreadsheet": ".xlsx .xls .ods .tsv",
    "a document": ".html .htm .docx .doc .odt .rtf .pptx .rst .typ",
    "other data": ".xml .yaml .yml .toml .jsonl .sql .sqlite .db .parquet",
    "an archive": ".zip .tar .tgz .xz .bz2 .zst .7z",
}


def format_of(path: Path | None) -> str | None:
    """The format that the file's suffix promises, if any."""
    suffix = path.suffix.lower() if path else None
    return next((name for name, own in _SUFFIXES.items() if suffix in own.split()), None)


def require_format(path: Path | None, *formats: str) -> None:
    """Refuses a file to write whose suffix promises none of these formats."""
    if (promised := format_of(path)) and promised not in formats:
        suffixes = " or ".join(_SUFFIXES[name].split()[0] for name in formats)
        raise InputError(
            f"its suffix stands for {promised}, but the output is {' or '.join(formats)}. "
            f"End the name in {suffixes}.",
            str(path),
        )


def _open(path: Path, mode: str, name: Path) -> IO[bytes]:
    try:
        return path.open(mode)
    except OSError as error:
        raise InputError(f"cannot open it: {error.strerror}.", str(name)) from None


class _RewindingChunks:
    """A file's bytes, from the same offset each time, so that a request can be sent again."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._start = file, file.tell()

    def __iter__(self) -> Iterator[bytes]:
        self._file.seek(self._start)
        return iter(partial(self._file.read, 1 << 20), b"")


@contextmanager
def open_input(path: Path) -> Iterator[Iterable[bytes]]:
    """Yields the chunks of a file, or of standard input for -. A pipe is buffered."""
    with sys.stdin.buffer if str(path) == "-" else _open(path, "rb", path) as file:
        if file.seekable():
            yield _RewindingChunks(file)
            return
        with SpooledTemporaryFile(1 << 24) as copy:
            try:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
            except OSError as error:
                advice = "Name a file in place of the pipe, or set TMPDIR."
                raise InputError(f"cannot keep it: {error.strerror}. {advice}", str(path)) from None
            yield _RewindingChunks(copy)


@contextmanager
def open_output(path: Path | None) -> Iterator[IO[bytes]]:
    """Yields a file to write, or standard output for None or -.

    The file is replaced only if the block succeeds, so that make never sees half a target.
    """
    if path is None or str(path) == "-":
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():
        with _open(path, "wb", path) as device:
            yield device
    else:
        target = path.resolve()
        temporary = target.with_name(f".pairbench-{secrets.token_hex(4)}")
        file = _open(temporary, "xb", path)
        try:
            with file:
                yield file
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
