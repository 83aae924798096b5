"""The API against its own OpenAPI document."""

import json
import os
import subprocess
from pathlib import Path

import pytest

from pairbench.api.examples import results_document
from pairbench_cli.children import LOOPBACK, reserved_port
from tests.service.steps import run, serving, submit
from tests.support import PAIRBENCH, PATIENCE_SECONDS, cases
from tests.synthetic import CATALOG

HOOKS = Path(__file__).with_name("schemathesis_hooks.py")
# Few, since a report's time grows with them. Papers make claims of RW13; FAME's C is generated.
MEASURED = ["rw13", "ac17-lu", "fame"]
CHECKS = [
    "not_a_server_error",
    "status_code_conformance",
    "content_type_conformance",
    "response_headers_conformance",
    "response_schema_conformance",
]


def test_every_example_body_is_accepted(api):
    paths = api.get("http://testserver/openapi.json").json()["paths"]
    examples = [
        (path, example["value"])
        for path, methods in paths.items()
        for body in methods.get("post", {}).get("requestBody", {}).get("content", {}).values()
        for example in body.get("examples", {}).values()
    ]
    assert len({path for path, _ in examples}) >= 4
    for path, body in examples:
        api.post(f"http://testserver{path}", json=body).raise_for_status()


def configuration(api):
    """Without ids and names that exist, most requests would end at a 404 or a 422."""

    def ids(route):
        return [item["id"] for item in api.get(route).json()["items"][:40]]

    lines = []
    for number, (route, parameters, values) in enumerate(
        [
            ("jobs/", "id", ids("/jobs")),
            ("snapshots/", "id", ids("/snapshots")),
            ("measurements/", "id", ids("/measurements")),
            ("head-to-head", "a b", ids("/measurements")),
            (".", "goal x y", ["OE", "OD", "setup", "smallest-key", "keygen=1,decrypt=1e6"]),
            (".", "testbed", ids("/testbeds")),
            (".", "scheme", list(CATALOG.schemes)),
            (".", "curve", CATALOG.curves_in("125-128", "cp-abe")),
            (".", "family weights revision workload policy holds security security_model", [""]),
        ]
    ):
        lines.insert(0, f"dictionaries.d{number}.values = {json.dumps(values)}")
        binding = f'{{ dictionary = "d{number}", probability = 0.9 }}'
        lines += ["[[operations]]", f'include-path-regex = "{route}"']
        lines += [f"parameters.{parameter} = {binding}" for parameter in parameters.split()]
    return "\n".join(lines)


@pytest.mark.parametrize("phases", cases(["examples,fuzzing", "coverage"], ["coverage"]))
def test_schemathesis_finds_no_server_error_and_no_mismatch(
    settings, service, api, tmp_path, phases, pytestconfig
):
    examples = 20 if pytestconfig.getoption("exhaustive") else 10
    sizes = [{"attributes": 10}, {"attributes": 100}]
    run(service, schemes=MEASURED, variants="named", workloads=sizes)
    submit(service)
    api.post("/uploads", json=results_document()).raise_for_status()
    for kind in ("leaderboard", "scaling", "trade-offs"):
        api.post("/snapshots", json={"kind": kind}).raise_for_status()
    (tmp_path / "schemathesis.toml").write_text(configuration(api))
    with reserved_port() as port, serving(settings, port):
        done = subprocess.run(
            [
                *(PAIRBENCH.with_name("schemathesis"), "run"),
                f"http://{LOOPBACK}:{port}/openapi.json",
                "--header=Authorization: Bearer the-token",
                f"--checks={','.join(CHECKS)}",
                *(f"--phases={phases}", f"--max-examples={examples}", "--seed=1"),
                *("--generation-database=none", "--suppress-health-check=all", "--no-color"),
                f"--request-timeout={PATIENCE_SECONDS}",
            ],
            cwd=tmp_path,
            env=os.environ | {"no_proxy": LOOPBACK, "SCHEMATHESIS_HOOKS": str(HOOKS)},
            capture_output=True,
            text=True,
        )
    print(done.stdout, done.stderr)
    assert done.returncode == 0
    operations = sum(map(len, api.app.openapi()["paths"].values()))
    assert f"Tested: {operations}\n" in done.stdout
