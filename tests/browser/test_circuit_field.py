"""From a circuit file to its figures, with a real worker."""

import re

from playwright.sync_api import expect

from tests.browser.support import box, button, held_equal, job_shown

# a AND NOT b
FILE = "2 4\r\n1 2\r\n1 1\r\n\r\n1 1 1 2 INV\r\n2 1 0 2 3 AND\r\n"


def upload(page, text):
    with page.expect_file_chooser() as chooser:
        button(page, "Upload a file").click()
    chooser.value.set_files({"name": "<i>.txt", "mimeType": "text/plain", "buffer": text.encode()})


def test_an_uploaded_circuit_is_measured_by_a_worker(page, server, provoked, eventually_shows):
    provoked.append("422")
    page.goto("/jobs/new?family=key-exchange")
    button(page, "Clear: Schemes").click()
    for name in ("ABKE-ELH", "BN254"):
        page.get_by_role("checkbox", name=name, exact=True).check()
    page.get_by_role("checkbox", name="BLS12-381").uncheck()
    page.get_by_role("radio", name="quick").check()
    page.get_by_role("radio", name="By circuit").check()

    upload(page, FILE.replace("0 2 3", "0 3 3"))
    dialog = page.get_by_role("dialog", name="The circuit was not uploaded")
    dialog.get_by_label("Token").fill(server.token)
    button(dialog, "Try again").click()
    expect(dialog).to_contain_text("line 6: wire 3 is read before")
    page.keyboard.press("Escape")

    upload(page, FILE)
    summary = page.get_by_role("status", name="Uploaded circuit")
    expect(summary).to_have_text("<i>.txt: 2 inputs and 2 gates, of which 1 AND.")
    box(page, "Bits").fill("01")
    expect(page.get_by_text("the circuit rejects these").first).to_be_visible()
    box(page, "Bits").fill("10")
    button(page, "Submit the job").click()
    status = page.get_by_role("status", name="Job status")
    eventually_shows(status, re.compile("succeeded|failed"))
    assert job_shown(page, server)["status"] == "succeeded"

    page.goto("/key-exchange")
    expect(held_equal(page)).to_contain_text("bits: 10")
    # 16 A + 32 m + 4 m p
    expect(page.get_by_role("row", name="2. Garbled policy")).to_contain_text(str(16 + 64 + 8 * 33))
