"""The generated pages are up to date, and nothing points to a page or a file that is not there."""

import os
import re
import runpy
from collections.abc import Iterator
from pathlib import Path

from pairbench.model import EFFORTS, Cell
from pairbench.model.schemes import read_schemes
from pairbench.planning.estimates import cell_seconds
from scripts import reference
from tests.synthetic import CATALOG

ROOT = Path(__file__).resolve().parents[2]
NOT_SOURCES = {"node_modules", "dist", "build", "__pycache__", "releases"}
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\((?!\w+:)([^)\s]+)\)")
PAGE_PATH = re.compile(r"\bdocs/[\w/-]+\.md(?:#[\w-]+)?")
SOURCE_PATH = re.compile(
    r"`((?:backend|benchmarks|cli|frontend/src|migrations|native|scripts|tests|worker)/[a-z\d_./-]*)`"
)


def files() -> Iterator[Path]:
    for folder, children, names in os.walk(ROOT):
        children[:] = [name for name in children if name[0] != "." and name not in NOT_SOURCES]
        yield from (Path(folder, name) for name in names)


def prose() -> dict[Path, str]:
    """Every Markdown file, without its blocks of code."""
    return {path: FENCED.sub("", path.read_text()) for path in files() if path.suffix == ".md"}


def leads_somewhere(link: str, source: Path) -> bool:
    """`source` is the file that has the link. An anchor is a heading, as GitHub spells it."""
    name, _, anchor = link.partition("#")
    target = source.parent / name if name else source
    if not target.exists() or not anchor:
        return target.exists()
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", target.read_text()), re.MULTILINE)
    return anchor in {re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings}


def test_the_generated_pages_are_up_to_date() -> None:
    stale = [path.name for path, text in reference.pages().items() if path.read_text() != text]
    assert not stale, "Run `make docs`."


def test_every_link_leads_to_a_file_and_a_heading() -> None:
    links = [(path, link) for path, text in prose().items() for link in LINK.findall(text)]
    assert links
    assert [(path, link) for path, link in links if not leads_somewhere(link, path)] == []


def test_every_page_that_a_source_file_names_exists() -> None:
    named = [
        (path, page)
        for path in files()
        if path.is_file()
        for page in PAGE_PATH.findall(path.read_text(errors="replace"))
    ]
    assert named
    assert [(p, page) for p, page in named if not leads_somewhere(page, ROOT / "README.md")] == []


def test_every_source_path_that_a_page_names_exists() -> None:
    named = {name for text in prose().values() for name in SOURCE_PATH.findall(text)}
    # The reader of the guide to adding a family makes the toy's files.
    assert [name for name in named if "/toy/" not in name and not (ROOT / name).exists()] == []


def test_the_family_of_the_guide_reads_a_workload_and_has_its_work_priced(tmp_path):
    guide = (ROOT / "docs/guides/adding-a-family.md").read_text()
    blocks = dict(re.findall(r"^```(\w+)\n(.*?)^```", guide, re.MULTILINE | re.DOTALL))
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/toy-bls.toml").write_text(blocks["toml"])
    (tmp_path / "family.py").write_text(blocks["python"])
    [scheme] = read_schemes(tmp_path)
    family = runpy.run_path(str(tmp_path / "family.py"))["TOY"]
    assert {family.baseline_variant, family.goals[0].variant} == scheme.variants.keys()

    def seconds(messages):
        workload = family.read_workload({"messages": messages})
        curve = CATALOG.curves["bn254"]
        cell = Cell(scheme, {}, scheme.placements[0], curve, "tuned", None, workload)
        return cell_seconds(cell, EFFORTS["quick"])

    assert seconds("1k") > seconds(1)
