"""The client commands, against a real server whose worker's steps are taken by hand."""

import gzip
import json
import os
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

from pairbench.api.examples import results_document
from pairbench.common.json_outline import MAX_PART_BYTES
from pairbench.model.results import CellFailure
from pairbench.store import pieces
from pairbench_cli.children import LOOPBACK, reserved_port
from pairbench_cli.client import jobs
from pairbench_cli.main import app
from tests.service.steps import call, cells_of, claim, problem, record, run, serving, submit
from tests.service.test_starter import document, load
from tests.support import eventually
from tests.synthetic import TESTBED, result

SWEEP = "--schemes", "rw13", "--variants", "OE"
CHEAP = "g2-decrypts-faster"
ONE_ROW = "--scheme", "rw13", "--curve", "bls12-381"


@pytest.fixture
def port(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(jobs, "POLL_SECONDS", 0.02)
    with reserved_port() as port:
        monkeypatch.setenv("PAIRBENCH_SERVER", f"http://{LOOPBACK}:{port}")
        monkeypatch.setenv("PAIRBENCH_TOKEN", "the-token")
        yield port


@pytest.fixture
def server(settings, port):
    with serving(settings, port):
        yield


def command(*arguments, status=0, **options):
    result = CliRunner().invoke(app, arguments, catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def test_submit_prints_only_the_id_and_a_key_gives_it_again(server, api):
    assert json.loads(command("submit", *SWEEP, "--estimate", "--json").stdout)["cells"] == 1
    keyed = "submit", *SWEEP, "--idempotency-key", "tablé\n3"
    first, again = command(*keyed), command(*keyed)
    (job,) = api.get("/jobs").json()["items"]
    assert first.stdout == again.stdout == f"{job['id']}\n"
    assert "No worker is alive" in first.stderr


def test_waiting_exits_as_the_job_ends(server, service, monkeypatch):
    succeeded, failed = run(service), submit(service)
    claimed = claim(service)
    failure = CellFailure(*cells_of(claimed), "It crashed.", "\x1b[2Jthe log")
    call(service, pieces.record_piece, claimed, [failure])
    command("jobs", succeeded, "--wait")
    assert "It crashed.\n\\x1b[2Jthe log" in command("jobs", failed, "--wait", status=1).stderr
    again = json.loads(command("jobs", "again", failed, "--json", "--timeout=0", status=6).stdout)
    command("jobs", "cancel", again["id"])
    assert "cancelled" in command("jobs", again["id"], "--wait", status=1).stderr
    listed = command("jobs", "--status", "failed,succeeded").stdout.splitlines()
    assert [line.split()[0] for line in listed] == [failed, succeeded]

    def decline_while_waiting(_):
        own, theirs = cells_of(claimed := claim(service))
        outcomes = [result(own), CellFailure(theirs, "Install Go.", "", declined=True)]
        call(service, pieces.record_piece, claimed, outcomes)

    monkeypatch.setattr(jobs, "time", Mock(wraps=time, sleep=decline_while_waiting))
    both = "--schemes", "tkn20", "--variants", "OE", "--implementations", "pairbench,circl"
    said = command("submit", *both, "--attributes", "1", "--effort", "quick", "--wait").stderr
    assert "succeeded, 1 of 2 cells measured, 1 declined" in said
    assert said.count("Install Go.") == 1 and "Failed" not in said


def test_waiting_outlasts_a_restart_of_the_server(settings, service, port, monkeypatch):
    said = []
    monkeypatch.setattr(jobs, "say", said.append)
    with ThreadPoolExecutor() as pool:
        with serving(settings, port):
            waiting = pool.submit(command, "submit", *SWEEP, "--wait", "--json")
            eventually(lambda: said)
        eventually(lambda: "away" in said[-1])
        record(service, claim(service))
        with serving(settings, port):
            assert json.loads(waiting.result().stdout)["status"] == "succeeded"


def test_each_kind_of_failure_has_its_status_a_cause_and_no_output(server, port, settings):
    settings.dashboard_dir.mkdir()
    (settings.dashboard_dir / "index.html").write_text("page")
    with reserved_port() as unused:
        for arguments, status, cause in [
            (("submit", "--schemes", "rw13x"), 2, "Did you mean rw13"),
            (("jobs", "../health"), 2, "no such route"),
            (("jobs", "cancel"), 2, "name a job"),
            (("leaderboard", "--gaol", "OD"), 2, "Did you mean goal"),
            (("leaderboard", "--goal", "--curve", "bn254"), 2, "give it a value"),
            (("leaderboard", "--policy", "a", "and", "b"), 2, "quotes"),
            (("leaderboard", "-o", "absent/table.tex"), 2, "absent/table.tex"),
            (("snapshot", ""), 2, "not an id"),
            (("upload", "absent.json"), 2, "absent.json"),
            (("jobs", "--server", "ftp://x"), 2, "--server"),
            (("submit", *SWEEP, "--token", "wrong"), 3, "token is wrong"),
            (("submit", *SWEEP, "--token", "a\nb"), 3, "no spaces"),
            (("jobs", "--server", f"{LOOPBACK}:{unused}"), 4, "Is it running"),
            (("jobs", "--server", f"{LOOPBACK}:{port}/jobs"), 4, "did not answer as pairbench"),
            (("leaderboard", "--require-complete"), 5, '"schemes"'),
            (("snapshot", "--require-complete"), 5, "incomplete"),
            (("leaderboard", "--require-complete", "--tracing", "true"), 5, "empty"),
        ]:
            result = command(*arguments, status=status)
            assert (cause in result.stderr, result.stdout) == (True, ""), result.output


def test_the_server_is_taken_as_people_paste_it(server, port):
    address = f"{LOOPBACK}:{port}"
    for pasted in (address, f"http://{address}/api/v1/", f" http://{address}/#token=the-token\n"):
        token = "" if "#" in pasted else "the-token\r\n"
        command("submit", *SWEEP, env={"PAIRBENCH_SERVER": pasted, "PAIRBENCH_TOKEN": token})


def test_comparisons_and_snapshots_arrive_byte_for_byte(server, service, api, tmp_path):
    run(service, variants="all")
    for kind in ("leaderboard", "scaling", "layers", "trade-offs"):
        expected = api.get(f"/{kind}?scheme=rw13&curve=bls12-381&format=csv&unit=us").content
        assert command(kind, *ONE_ROW, "--format", "csv", "--unit=us").stdout_bytes == expected
    made = command("snapshot", *ONE_ROW, "--require-complete").stdout.strip()
    run(service, 5)
    command("snapshot", made, "-o", "table.tex", "--require-complete")
    expected = api.get(f"/snapshots/{made}?format=latex").content
    assert (tmp_path / "table.tex").read_bytes() == expected
    other = command("snapshot", *ONE_ROW, "--kind", "Trade offs", "--json").stdout
    assert json.loads(other)["kind"] == "trade-offs"


def test_an_upload_prints_the_testbed_on_which_to_compare_it(server):
    testbed = command("upload", "-", input=json.dumps(results_document())).stdout.strip()
    assert "self-reported" in command("leaderboard", "--testbed", testbed).stdout
    assert b"made-up" in gzip.decompress(command("export").stdout_bytes)


def test_a_download_that_breaks_off_leaves_the_old_file(port, tmp_path):
    class BreaksOff(BaseHTTPRequestHandler):
        def do_GET(self):
            self.wfile.write(b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n4\r\nhalf\r\n")

    (tmp_path / "export.gz").write_text("old")
    with HTTPServer((LOOPBACK, port), BreaksOff) as broken:
        Thread(target=broken.handle_request, daemon=True).start()
        command("export", "-o", "export.gz", status=4)
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {"export.gz": "old"}


def test_a_job_is_withdrawn_and_restored_by_command(server, service):
    job = run(service)
    assert (
        f"pairbench restore job {job}"
        in command("withdraw", "job", job, "--reason", "A backup").stderr
    )
    assert "withdrawn" in command("jobs", job).stdout
    command("leaderboard", *ONE_ROW, "--require-complete", status=5)
    command("restore", "Job", job)
    command("leaderboard", *ONE_ROW, "--require-complete")
    assert "Did you mean job" in command("withdraw", "jobs", job, status=2).stderr


def test_uploads_are_listed_with_their_withdrawal(server):
    receipt = json.loads(
        command("upload", "-", "--json", input=json.dumps(results_document())).stdout
    )
    command("withdraw", "upload", receipt["id"])
    (line,) = command("uploads").stdout.splitlines()
    assert line.startswith(receipt["id"]) and line.endswith("withdrawn")


def test_earlier_figures_are_not_complete_unless_their_place_is_named(server, service, api):
    run(service, schemes=["rw13", "ac17"], revision="old")
    a, b = (row["cell"] for row in api.get("/leaderboard").json()["rows"])
    for asking in [("leaderboard", *ONE_ROW), ("head-to-head", "--a", a, "--b", b)]:
        refusal = command(*asking, "--require-complete", "--testbed", "", status=5)
        assert '"rw13"' in refusal.stderr and f"--testbed {TESTBED.id}." in refusal.stderr
        assert "--renew" not in command(*asking, "--require-complete", "--revision", "old").stderr
    shipped = load(service, document(schemes="fame")).id
    asking = "leaderboard", "--scheme", "fame", "--curve", "bls12-381", "--require-complete"
    assert (
        "its developers' Another. They do not count for --require-complete. Add --renew to "
        f"measure here, or accept them with --testbed {shipped}.\n"
    ) in command(*asking, status=5).stderr
    command(*asking, "--testbed", shipped)
    wider = "leaderboard", "--testbed", "", "--scheme", "fame,bsw07", "--require-complete"
    assert "and a question narrow enough" in command(*wider, status=5).stderr


def test_submit_shows_how_it_read_the_sweep_before_the_job_is_made(server):
    flags = "--schemes", "BGW05 general", "--users", "65,536"
    refused = command("submit", *flags, "--token", "wrong", status=3).stderr
    job = command("submit", *flags)
    assert "is read as the list 65, 536" in job.stderr
    for said in (refused, job.stderr, command("jobs", "again", job.stdout.strip()).stderr):
        assert "users: 536; recipients: 54" in said


def test_no_file_is_written_in_another_format_than_its_suffix_says(server, api, tmp_path):
    made = command("snapshot", *ONE_ROW).stdout.strip()
    for arguments in [
        ("snapshot", made, "-o", "x.pdf"),
        ("snapshot", "--goal", "OE", "-o", "x.PNG"),
        ("snapshot", made, "--json", "-o", "x.tex"),
        ("leaderboard", "--format", "CSV", "-o", "x.md"),
        ("scaling", "--format", "csv", "-o", "x.xlsx"),
        ("export", "-o", "x.json"),
        ("reproduce", "--save", "x.csv"),
    ]:
        assert f"{arguments[-1]}: its suffix stands for" in command(*arguments, status=2).stderr
    assert "disagree" in command("leaderboard", "--json", "--format", "csv", status=2).stderr
    assert (list(tmp_path.iterdir()), len(api.get("/snapshots").json()["items"])) == ([], 1)
    command("snapshot", made, "--format", "latex", "-o", "x.tex.tmp")
    assert "tabular" in (tmp_path / "x.tex.tmp").read_text()


def test_the_command_and_the_api_read_numbers_alike(server, api):
    for route, name, value, cause in [
        ("scaling", "sizes", "2,500", "Write `2500`, or `2, 500`"),
        ("scaling", "sizes", "2 500", "Write `2500`, or `2, 500`"),
        ("leaderboard", "security", "112", "no security band has 112 bits"),
    ]:
        detail = problem(api.get(f"/{route}", params={name: value}), 422)
        assert cause in detail and detail in command(route, f"--{name}", value, status=2).stderr
    answer = json.loads(command("leaderboard", "--security", "128", "--json").stdout)
    assert answer["conditions"]["security"] == "125-128"
    assert api.get("/advisor?users=100&security=128").json()["conditions"]["security"] == "125-128"
    assert "thousands or decimals" in problem(api.get("/advisor?users=100&max_header=1.000"), 422)


def test_a_sweep_that_the_api_cannot_read_is_refused_with_its_cause(api):
    for body, cause in [
        ('{"descriptions": ["mine.toml"]}', "If it names a file"),
        ('{"schemes": "rw13", "workloads": {"attributes": 1, "attributes": 2}}', "given twice"),
    ]:
        assert cause in problem(api.post("/jobs", content=body), 422)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_another_encoding_gets_one_refusal_everywhere(server, api, encoding):
    cause = "It may be UTF-16 or Windows-1252. Save it as UTF-8."
    sweep = '{"schemes": "rw13", "workloads": {"policy": "é"}}'.encode(encoding)
    detail = problem(api.post("/jobs", content=sweep), 422)
    assert cause in detail and detail in command("submit", "-", input=sweep, status=2).stderr
    document = results_document()
    document["testbed"]["cpu_model"] = "Xeon®"
    text = json.dumps(document, ensure_ascii=False)
    for reading in [("upload", "-"), ("reproduce", "--results", "-")]:
        assert cause in command(*reading, input=text.encode(encoding), status=2).stderr
    large = (text + " " * (MAX_PART_BYTES - 10)).encode(encoding)
    assert cause in problem(api.post("/uploads", content=large), 422)


def test_an_export_that_a_shell_saved_as_text_is_refused_with_its_encoding(server):
    spoilt = command("export").stdout_bytes.decode("cp437").encode("utf-16")
    assert "saved as UTF-16" in command("import", "-", input=spoilt, status=2).stderr


def test_reproducing_on_a_server_takes_no_figure_of_less_effort(server, service, api, monkeypatch):
    def measure(_, job, __):
        while claimed := claim(service):
            record(service, claimed)
        return api.get(f"/jobs/{job['id']}").json()

    def new_efforts(effort):
        before = len(api.get("/jobs").json()["items"])
        command("reproduce", CHEAP, "--effort", effort, "--server", os.environ["PAIRBENCH_SERVER"])
        made = api.get("/jobs").json()["items"][::-1][before:]
        return {job["sweep"]["effort"] for job in made if job["progress"]["succeeded"]}

    monkeypatch.setattr(jobs, "_wait", measure)
    asked = ["quick", "thorough", "standard"]
    assert list(map(new_efforts, asked)) == [{"quick"}, {"thorough"}, set()]
