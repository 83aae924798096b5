import os
import shutil
import subprocess

import pytest

from pairbench_worker import relic as module
from pairbench_worker.errors import HostError
from pairbench_worker.relic import RELEASE, get_relic
from tests.support import script


def git(folder, *arguments):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
    isolated = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull}
    subprocess.run(["git", "-C", folder, *identity, *arguments], check=True, env=isolated)


def edit(tree):
    with (tree / "src/relic_core.c").open("a") as source:
        source.write("/* changed */\n")


@pytest.fixture
def tree(relic, tmp_path):
    return shutil.copytree(relic.folder, tmp_path / "my relic")


@pytest.fixture
def repository(tree):
    """The release under its tag, and a later commit on `main`."""
    git(tree, "init", "--quiet", "--initial-branch=main")
    git(tree, "add", ".")
    git(tree, "commit", "--quiet", "--message=Release")
    git(tree, "tag", RELEASE)
    edit(tree)
    git(tree, "commit", "--quiet", "--all", "--message=Later")
    return tree


@pytest.fixture
def get(tmp_path):
    return lambda named=None: get_relic(named, tmp_path / "cache", print)


@pytest.fixture
def tools(tmp_path, monkeypatch, relic, repository):
    """A PATH without cargo, on a machine whose upstream is the local repository."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in ("git", "setpriv"):
        (folder / name).symlink_to(shutil.which(name))
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setattr(module, "UPSTREAM", repository.as_uri())
    monkeypatch.setattr(module, "DIGEST", relic.digest)
    return folder


def test_only_files_that_the_build_reads_change_the_digest(get, tree, relic):
    (tree / "README.md").write_text("notes")
    (tree / "src/.relic_core.c.swp").write_text("an editor's")
    assert get(str(tree)).digest == relic.digest
    edit(tree)
    changed = get(str(tree))
    assert changed.digest != relic.digest
    assert changed.version.endswith("(custom)")


def test_a_later_edit_does_not_reach_the_copy_in_use(get, tree):
    kept = get(str(tree))
    edit(tree)
    assert "/* changed */" not in (kept.folder / "src/relic_core.c").read_text()


def test_a_url_gives_the_release_unless_it_names_a_branch(get, repository, relic):
    assert get(repository.as_uri()).digest == relic.digest
    assert get(f"{repository.as_uri()}#main").digest == get(str(repository)).digest != relic.digest


def test_a_repository_without_the_tag_gives_its_default_branch(get, repository):
    git(repository, "tag", "--delete", RELEASE)
    assert get(repository.as_uri()).digest == get(str(repository)).digest


def test_a_url_is_fetched_only_once(get, repository):
    first = get(repository.as_uri())
    shutil.rmtree(repository)
    assert get(repository.as_uri()) == first


def test_without_cargo_the_upstream_tag_is_used(get, tools, relic):
    assert get().digest == relic.digest


def test_cargo_is_preferred_to_upstream(get, tools, relic, repository):
    shutil.rmtree(repository)
    crate = "vendor/librelic-sys"
    script(tools / "cargo", f'/bin/mkdir -p {crate}; /bin/cp -r "{relic.folder}" {crate}/relic')
    assert get().digest == relic.digest


def test_when_both_routes_fail_both_causes_are_given(get, tools, repository):
    shutil.rmtree(repository)
    script(tools / "cargo", "echo no registry >&2; exit 101")
    with pytest.raises(HostError, match=r"(?s)PAIRBENCH_RELIC_SOURCE.*no registry.*repository"):
        get()


def test_a_release_with_another_digest_is_refused_every_time(get, tools, repository):
    git(repository, "tag", "--force", RELEASE)
    for _ in range(2):
        with pytest.raises(HostError, match="has digest"):
            get()


def test_a_folder_that_is_not_relic_is_named(get, tmp_path):
    with pytest.raises(HostError, match="nowhere is not RELIC's source"):
        get(str(tmp_path / "nowhere"))


@pytest.mark.parametrize(
    ("file", "old", "new", "name"),
    [
        ("CMakeLists.txt", 'MINOR "6"', 'MINOR "7"', "RELIC 0.7.0, which is not supported"),
        ("include/relic_ep.h", "rhs, const ep_t p)", "rhs, const fp_t x)", "the calls of 0.7.0"),
    ],
)
def test_a_later_relic_is_refused_by_name(get, tree, file, old, new, name):
    (tree / file).write_text((tree / file).read_text().replace(old, new))
    with pytest.raises(HostError, match=name):
        get(str(tree))


def test_a_damaged_copy_is_fetched_again(get, tools, repository, relic):
    for named in (None, repository.as_uri()):
        edit(get(named).folder)
        restored = get(named).folder / "src/relic_core.c"
        assert restored.read_bytes() == (relic.folder / "src/relic_core.c").read_bytes()
