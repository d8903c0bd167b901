import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright
from served import TOKEN, Served
from werkzeug.serving import make_server


@pytest.fixture
def served(demo, tmp_path):
    return Served(demo.out / "work/warehouse.duckdb", tmp_path / "out")


@pytest.fixture
def address(served):
    """Where a browser finds `served`."""
    server = make_server("127.0.0.1", 0, served.app, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}/?token={TOKEN}"
    server.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium)


@pytest.fixture
def new_page(browser):
    """Opens tabs. None may ask another server for anything, break the content policy, or raise an error."""
    context, origins, requested, faults = browser.new_context(), [], [], []
    context.on("request", lambda request: requested.append(request.url))
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))

    def opened(address):
        origins.append(address.partition("?")[0])
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    assert context.cookies() == []
    context.close()
    assert [url for url in requested if not url.startswith(tuple(origins)) or "synthetic-" in url] == []
    assert faults == []
