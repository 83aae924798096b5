import json
import os
import shutil

from tests.support import pairbench

SMALL = ["--curve", "bn254", "--variant", "OE", "--attributes", "2", "--effort", "quick"]


def test_json_output_is_the_results_document_and_nothing_else(relic):
    done = pairbench("bench", "-", "--json", *SMALL, input='{"schemes": ["rw13"]}')
    assert done.returncode == 0, done.stderr
    document = json.loads(done.stdout)
    assert (document["format"], document["testbed"]["relic_digest"]) == (1, relic.digest)
    by_operation = {entry["operation"]: entry for entry in document["measurements"]}
    assert by_operation.keys() >= {"setup", "keygen", "encrypt", "decrypt"}
    encrypt = by_operation["encrypt"]
    assert (encrypt["scheme"], encrypt["workload"]) == ("rw13", {"attributes": 2})
    # C0, and three elements for each attribute.
    assert encrypt["output"]["g1"] == 7
    assert 0 < encrypt["interval_ns"][0] <= encrypt["time_ns"] <= encrypt["interval_ns"][1]


def test_the_comparison_goes_to_standard_output_and_progress_to_standard_error():
    done = pairbench("bench", "--schemes", "rw13,ac17-lu", *SMALL)
    assert done.returncode == 0, done.stderr
    for expected in ("security band: 100", "Decryption", "Goal OE", "RW13", "AC17-LU", "RELIC"):
        assert expected in done.stdout
    assert "Measuring 2 cells" in done.stderr


def test_failed_cells_exit_1_with_their_log_and_no_time(relic, tmp_path):
    broken = shutil.copytree(relic.folder, tmp_path / "relic")
    (broken / "CMakeLists.txt").write_text('message(FATAL_ERROR "broken on purpose")')
    settings = {"PAIRBENCH_RELIC_SOURCE": str(broken), "PAIRBENCH_CACHE_DIR": str(tmp_path / "c")}
    done = pairbench("bench", "--json", "--schemes", "rw13,ac17", *SMALL, env=os.environ | settings)
    assert done.returncode == 1
    assert json.loads(done.stdout)["measurements"] == []
    assert done.stderr.count("broken on purpose") == 1
    assert "Failed: RW13" in done.stderr
    assert "2 of 2 cells failed" in done.stderr


def test_a_cache_that_cannot_be_written_gets_a_message_that_names_the_setting(tmp_path):
    (tmp_path / "file").touch()
    env = os.environ | {"PAIRBENCH_CACHE_DIR": str(tmp_path / "file/cache")}
    done = pairbench("bench", "--scheme", "rw13", env=env)
    assert done.returncode == 1
    *_, last_read, message = done.stderr.splitlines()
    assert last_read.split() == ["Effort", "standard"]
    assert "PAIRBENCH_CACHE_DIR" in message
