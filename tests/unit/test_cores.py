"""Choosing and describing the core that measures, on made-up machines."""

import os

import pytest

from pairbench_worker.cores import describe_core, measuring_cpu

FLAGS = "fpu sse2 avx2 adx bmi2 aes"


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Four CPUs, of which the last two have a smaller cache."""
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 2, 3})

    def machine(flags=FLAGS, **files):
        block = (
            "processor\t: {}\ncpu family\t: 6\nmodel\t\t: 154\nmodel name\t: Laptop\nflags\t: {}\n"
        )
        files["proc/cpuinfo"] = "\n".join(block.format(cpu, flags) for cpu in range(4))
        for cpu, size in enumerate(["48K", "48K", "32K", "32K"]):
            cache = f"sys/devices/system/cpu/cpu{cpu}/cache/index0"
            files |= {f"{cache}/level": 1, f"{cache}/type": "Data", f"{cache}/size": size}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(f"{text}\n")
        return tmp_path

    return machine


def per_cpu(name, *values):
    return {f"sys/devices/system/cpu/cpu{cpu}/{name}": value for cpu, value in enumerate(values)}


def test_a_kernel_or_microcode_update_changes_nothing_and_an_instruction_set_does(machine):
    before = describe_core(3, machine(f"{FLAGS} rtm hle"))
    assert describe_core(3, machine(f"{FLAGS} md_clear flush_l1d ibpb user_shstk")) == before
    assert describe_core(3, machine(f"{FLAGS} avx512ifma")) != before


@pytest.mark.parametrize(
    "hybrid",
    [
        {"sys/devices/cpu_atom/cpus": "2-3"},
        per_cpu("cpu_capacity", 1024, 1024, 446, 446),
        per_cpu("cpufreq/cpuinfo_max_freq", 5100, 4900, 3300, 3300),
    ],
)
def test_a_hybrid_cpu_measures_on_a_performance_core_and_describes_it(machine, hybrid):
    root = machine(**hybrid)
    assert measuring_cpu(root) == 1
    core = describe_core(1, root)
    assert (core.kind, core.caches) == ("family 6, model 154, performance core", ["L1 data 48K"])


def test_a_process_kept_to_efficiency_cores_is_on_another_testbed(machine, monkeypatch):
    root = machine(**{"sys/devices/cpu_atom/cpus": "2,3"})
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {2, 3})
    core = describe_core(measuring_cpu(root), root)
    assert (core.kind, core.caches) == ("family 6, model 154, efficiency core", ["L1 data 32K"])


def test_favoured_cores_of_one_kind_make_no_hybrid(machine):
    root = machine(**per_cpu("cpufreq/cpuinfo_max_freq", 5100, 5100, 4900, 4900))
    assert (measuring_cpu(root), describe_core(3, root).kind) == (3, "family 6, model 154")
