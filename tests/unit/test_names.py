"""One name has one meaning."""

import ast
from collections import Counter

from tests.support import ROOT


def test_no_two_classes_of_the_product_share_a_name():
    files = [path for part in ("backend", "worker", "cli") for path in (ROOT / part).rglob("*.py")]
    bodies = (ast.parse(path.read_text("utf-8")).body for path in files)
    names = Counter(node.name for body in bodies for node in body if isinstance(node, ast.ClassDef))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
