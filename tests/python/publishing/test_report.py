import shutil

import polars as pl
import pytest
from playwright.sync_api import sync_playwright

from notemart.publishing.report.disclosure import shown_count
from notemart.steps.report import write_report
from notemart.study.loading import load_study

ATTACK = '<img src=x onerror="window.ran=1">$^$'
A4_WIDTH = 688  # in pixels, within the margins


@pytest.fixture(scope="module")
def page(demo, tmp_path_factory):
    """The demo's report in Chromium, with markup where users' text goes."""
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    folder = tmp_path_factory.mktemp("report")
    shutil.copytree(demo.out / "current/parquet", folder / "parquet")
    attrition = folder / "parquet/attrition.parquet"
    pl.read_parquet(attrition).with_columns(reason=pl.lit(ATTACK)).write_parquet(attrition)
    study = load_study("demo")
    study.tasks["fontan"].classes[:] = ["no", ATTACK]
    described = {"title": ATTACK, "description": ATTACK}
    study.tasks["long_stay"] = study.tasks["long_stay"].model_copy(update=described)
    study.models["tfidf"] = study.models["tfidf"].model_copy(update=described)
    study = study.model_copy(update=described | {"titles": {"site": ATTACK}})
    write_report(folder, study, "2021-03-04")
    with sync_playwright() as driver:
        page = driver.chromium.launch(executable_path=chromium).new_page(offline=True)
        page.requested, page.errors = [], []
        page.on("request", lambda request: page.requested.append(request.url))
        page.on("console", lambda message: page.errors.append(message.text))
        page.goto((folder / "report.html").as_uri())
        yield page


def test_the_report_is_one_file_with_every_part(page, demo):
    assert len(page.requested) == 1 and not page.errors
    text = page.locator("body").text_content()
    parts = [
        "Synthetic data",
        "ROC curve",
        "Precision and recall",
        "Calibration",
        "Decision curve",
        "Learning curve",
        "against text",
        "Kendall's tau",
    ]
    for part in [
        *parts,
        "Fields read from reports",
        "Label quality",
        "What was left out",
        "5-fold cross-validation with 2 repeats",
    ]:
        assert part in text
    assert (
        f"{demo.metric('long_stay', 'baseline', 'auroc'):.2f}"
        in page.locator("#task-long_stay > table tr", has_text="baseline").inner_text()
    )
    assert "Worse than the best" in page.locator("#task-long_stay > table tr", has_text="baseline").inner_text()


def test_every_link_finds_its_place(page):
    links = page.locator("a").evaluate_all("links => links.map(link => link.hash.slice(1))")
    anchors = page.locator("[id]").evaluate_all("places => places.map(place => place.id)")
    assert len(links) > 50 and all(anchors.count(link) == 1 for link in links)


def test_on_paper_nothing_is_folded_away_or_cut_off(page):
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
    assert page.locator("details:not([open]) table").count() > 0
    assert page.locator("table, svg").evaluate_all("parts => parts.every(part => part.checkVisibility())")
    assert page.evaluate("document.documentElement.scrollWidth") <= A4_WIDTH
    assert all(chart.bounding_box()["height"] > 150 for chart in page.locator("svg").all())
    page.emulate_media(media="screen")


def test_users_text_stays_text(page):
    assert page.locator("img").count() == 0 and page.evaluate("window.ran") is None
    parts = ("h1", "nav", "#attrition", "#task-fontan", "#outcome-long_stay", "#sites-long_stay", "#methods-models")
    assert all(ATTACK in page.locator(part).text_content() for part in parts)
    assert page.title().startswith(ATTACK) and ATTACK in page.locator("#decision-long_stay svg").text_content()


def test_no_small_count_and_no_case_is_shown(page):
    cells = page.locator("td.number").all_text_contents()
    assert "<11" in cells and not set(cells) & {str(count) for count in range(1, 10)}
    assert "synthetic-" not in page.content()
    assert [shown_count(count) for count in (0, 1, 10, 11, 13, 1001)] == ["0", "<11", "<11", "11–12", "15", "1,000"]
