"""The workbench on a copy of a build, for Flask's test client and for a browser."""

import shutil
import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from bs4 import BeautifulSoup
from review_studies import draw_sample
from support import BIN

from notemart.workbench.app import create_app
from notemart.workbench.state import OpenStudy, Workbench

TOKEN = "the-token"
TASK = "fontan"


class Served:
    def __init__(self, warehouse, out):
        (out / "work").mkdir(parents=True)
        self.out, self.warehouse = out, shutil.copy(warehouse, out / "work")
        self.workbench = Workbench(out / "work/warehouse.duckdb", out)
        self.app = create_app(self.workbench, TOKEN)

    @property
    def built(self):
        return self.workbench.study.built

    def alter(self, **changes):
        """As if a build with these differences had been taken up."""
        study = self.workbench.study
        self.workbench.study = OpenStudy(replace(study.built, **changes), study.out, study.built_at, study.index)

    def alter_task(self, **changes):
        self.alter(tasks=self.built.tasks | {TASK: replace(self.built.tasks[TASK], **changes)})

    def draw(self, size, **settings):
        """The ids of all the sample's charts, in the order of reading."""
        return draw_sample(self.built, self.out, TASK, size, **settings).drawn["case_id"].to_list()

    def log(self, *fields):
        return [tuple(getattr(entry, field) for field in fields) for entry in self.workbench.study.log.entries()]

    def request(self, method, path, reviewer="Ann", **fields):
        query = {"token": TOKEN, "reviewer": reviewer}
        return self.app.test_client().open(path, method=method, query_string=query, data=fields)

    def reader(self, name, kind="validation"):
        return Reader(self, name, kind).send("next")


@dataclass
class Reader:
    """Does what the Review screen's script does."""

    served: Served
    name: str
    kind: str

    def post(self, action, **fields):
        return self.served.request("POST", f"/review/{TASK}/{self.kind}/{action}", self.name, **fields)

    def send(self, action, **fields):
        response = self.post(action, **fields)
        assert response.status_code == 200, response.text
        self.markup, self.text = response.text, text_of(response)
        inputs = BeautifulSoup(self.markup, "html.parser").select("input")
        self.form = {field["name"]: field["value"] for field in inputs}
        self.case = self.form.get("case_id")
        return self

    def answer(self, value, comment=""):
        """Returns the case that got the verdict."""
        case = self.case
        self.send("verdict", **self.form, value=value, comment=comment)
        return case

    def answer_all(self, value):
        cases = []
        while self.case:
            cases.append(self.answer(value))
        return cases


def text_of(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())


@contextmanager
def serving(out, *options):
    """The real command. Yields its process, and the address that it printed."""
    words = [BIN / "notemart", "serve", "--out", out, *options]
    heed_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs ignore it
    output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(words, preexec_fn=heed_ctrl_c, **output) as process:
        try:
            yield process, process.stdout.readline().strip()
        finally:
            process.kill()
