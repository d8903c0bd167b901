import socket

import pytest
from served import TASK, TOKEN
from support import MARKER

from notemart.core.errors import NotemartError
from notemart.review.charts import Charts
from notemart.workbench.guard import HEADERS, REFUSAL
from notemart.workbench.server import serve


def test_every_path_refuses_a_request_that_is_not_from_the_workbench(served):
    client, routes = served.app.test_client(), served.app.url_map.bind("localhost")
    values = {"task": TASK, "kind": "doubted", "filename": "review.js"}
    paths = [
        (method, routes.build(rule.endpoint, {name: values.get(name, "x") for name in rule.arguments}))
        for rule in served.app.url_map.iter_rules()
        for method in rule.methods - {"HEAD"}
    ]
    strangers = [
        *((token, {}) for token in (None, "", TOKEN[:-1], f"{TOKEN}x", "é")),
        (None, {"Cookie": f"token={TOKEN}"}),
        *((TOKEN, {"Host": host}) for host in ("other.example", "localhost.other.example", "127.0.0.1.example:80")),
        *((TOKEN, {"Origin": origin}) for origin in ("http://other.example", "http://localhost:81", "null")),
    ]
    for method, path in [*paths, ("GET", "/unknown"), ("GET", "/progress"), ("PUT", "/")]:
        for token, headers in strangers:
            response = client.open(path, method=method, query_string={"token": token}, headers=headers)
            assert (response.status_code, response.text) == (403, REFUSAL)
    assert served.log() == []


def test_every_response_forbids_storing_framing_and_other_sources(served):
    for path, status in {"/": 200, "/static/review.js": 200, "/unknown": 404, "/review/other/doubted": 400}.items():
        with served.request("GET", path) as response:
            assert response.status_code == status and "Set-Cookie" not in response.headers
            assert {name: response.headers[name] for name in HEADERS} == HEADERS
    assert "unsafe" not in HEADERS["Content-Security-Policy"]


def test_an_unexpected_error_quotes_no_data(served, monkeypatch, capsys, caplog):
    def fail(*arguments):
        raise ValueError(MARKER)

    monkeypatch.setattr(Charts, "chart", fail)
    response = served.request("POST", f"/review/{TASK}/doubted/next")
    said = response.text + "".join(capsys.readouterr()) + caplog.text
    assert response.status_code == 500 and "An unexpected ValueError" in response.text
    assert MARKER not in said and TOKEN not in said


def test_a_port_in_use_and_a_missing_build_are_explained(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(NotemartError, match="is in use"):
        serve(tmp_path / "warehouse.duckdb", tmp_path, taken.getsockname()[1])
    with pytest.raises(NotemartError, match="Build the study first"):
        serve(tmp_path / "warehouse.duckdb", tmp_path, 0)
