"""schemathesis calls every operation with inputs made from the OpenAPI schema, valid and not."""

import pytest
import schemathesis
from django.core import signals
from django.core.handlers.wsgi import WSGIHandler
from django.db import close_old_connections
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from accounts import tokens
from games.models import Terms
from games.services import lobby
from tests.support.matches import start_match, to_act, won_match


@pytest.fixture
def schema(db):
    # As Django's own client does: closing the connection would end the test's transaction.
    for signal in (signals.request_started, signals.request_finished):
        signal.disconnect(close_old_connections)
    yield schemathesis.openapi.from_wsgi("/api/v1/openapi.json", WSGIHandler())
    for signal in (signals.request_started, signals.request_finished):
        signal.connect(close_old_connections)


def test_no_input_gives_a_server_error_or_an_undeclared_reply(schema, alice, bob, carol):
    running = start_match("ditic", [alice, bob])
    ids = [running.pk, won_match("otrixx", alice, bob).pk, lobby.open_table(carol, Terms("otrixx", 3)).pk]
    headers = {"Authorization": f"Bearer {tokens.create(to_act(running))}", "Accept-Encoding": "identity"}
    checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = set()

    @settings(
        max_examples=15, derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
    )
    @given(data=st.data(), match_id=st.sampled_from([*ids, None]))
    def call(cases, data, match_id):
        case = data.draw(cases)
        if match_id and "match_id" in case.path_parameters:
            case.path_parameters["match_id"] = match_id
        statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)

    for operation in operations:
        call(st.one_of(operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode))
    assert len(operations) == 37
    assert statuses >= {200, 404, 409, 422}
