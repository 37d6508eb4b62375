"""A real model that is too weak for a book must not pass `inkroom eval`."""

import json

import pytest

from tests.product import inkroom
from tests.smollm.server import NAME, smollm_server


@pytest.mark.timeout(5400)
def test_it_is_tried_to_the_end_and_fails():
    with smollm_server() as url:
        env = {"INKROOM_MODEL__BASE_URL": url, "INKROOM_MODEL__NAME": NAME, "INKROOM_LANGUAGE": "en"}
        # It often rambles to its output cap.
        done = inkroom("eval", "--json", env=env | {"INKROOM_MODEL__DEADLINE_SECONDS": 200}, timeout=5000)
    print(done.stdout)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["problem"]) == (1, False, "")
    assert not {"review", "extraction", "conversation"} & set(report["models"][0]["fit_for"])
