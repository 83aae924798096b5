"""The address in a snapshot's BibTeX."""

import pytest
from pydantic import ValidationError

from pairbench.services.settings import Settings
from tests.service.conftest import client_of
from tests.service.steps import get, run


def at(settings, address):
    return Settings(**settings.model_dump() | {"public_url": address})


def cite(api, goal):
    made = api.post("/snapshots", json={"goal": goal}).raise_for_status().json()
    return made["id"], get(api, f"/snapshots/{made['id']}", format="bibtex")


def test_a_citation_has_the_public_address_or_none_and_keeps_its_bytes(settings, service, api):
    run(service)
    first, without = cite(api, "OE")
    assert f"howpublished = {{Snapshot {first}}}" in without
    assert "url" not in without and "testserver" not in without
    with client_of(at(settings, "https://Bench.example.org/our lab/")) as public:
        second, entry = cite(public, "OD")
        assert f"url = {{https://bench.example.org/our%20lab/snapshots/{second}}}" in entry
        assert cite(public, "OE") == (first, without)


@pytest.mark.parametrize(
    "address",
    ["bench.example.org", "ftp://example.org", "https://me:pw@example.org", "http://a/#t"],
)
def test_a_public_address_that_cannot_be_cited_is_refused(address):
    with pytest.raises(ValidationError, match="expected an address"):
        Settings(database_url="", redis_url="", public_url=address)
