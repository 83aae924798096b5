"""The table of pasted input, through the families' readers and through `pairbench bench`."""

import re

import pytest

from pairbench.common import InputError
from pairbench.families.registry import load_catalog
from pairbench_cli import bench
from tests.pasted_input import CIRCUITS, POLICIES
from tests.support import pairbench_in_process


class AboutToMeasureError(Exception):
    pass


@pytest.fixture
def command(monkeypatch, tmp_path):
    """Runs `bench` until it would measure, and returns the workload's fields or the refusal."""

    def stop(cells, *_):
        raise AboutToMeasureError(cells[0].workload.fields)

    def run(scheme, workload):
        flags = [f"--{name.replace('_', '-')}={value}" for name, value in workload.items()]
        try:
            done = pairbench_in_process("bench", "--scheme", scheme, "--curve", "bn254", *flags)
        except AboutToMeasureError as stopped:
            return stopped.args[0]
        assert done.returncode == 2
        return " ".join(done.stderr.split())

    monkeypatch.setenv("PAIRBENCH_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(bench, "measure_locally", stop)
    return run


@pytest.mark.parametrize("family", ["cp-abe", "key-exchange"])
@pytest.mark.parametrize("case", POLICIES.values(), ids=POLICIES)
def test_a_family_reads_a_pasted_policy_and_then_its_own_fields_alike(family, case):
    read = load_catalog().families[family].read_workload
    if case.refused:
        with pytest.raises(InputError, match="^{}: .*{}".format(*map(re.escape, case.expected))):
            read(case.workload)
    else:
        assert read(case.workload).fields == read(case.fields).fields == case.fields


@pytest.mark.parametrize("case", POLICIES.values(), ids=POLICIES)
def test_the_command_reads_a_pasted_policy(command, case):
    found = command("rw13", case.workload)
    if case.refused:
        assert re.search("{}: .*{}".format(*map(re.escape, case.expected)), found)
    else:
        assert found == case.fields


@pytest.mark.parametrize("case", CIRCUITS.values(), ids=CIRCUITS)
def test_the_command_reads_a_circuit_file(command, tmp_path, case):
    (path := tmp_path / "circuit.txt").write_bytes(case.content)
    found = command("abke-ibe", {"circuit": path, **case.workload})
    if isinstance(case.expected, str):
        assert re.search(f"output_bit: .*{case.expected}", found)
    else:
        assert (found["gates"], found.get("output_bit")) == (case.gates, case.expected)
