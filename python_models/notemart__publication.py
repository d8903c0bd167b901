from typing import Any

from notemart.publishing.publication import publish
from notemart.publishing.report.page import write_report
from notemart.publishing.summary import summary
from notemart.study.build import Build


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    catalog = dbt.ref("notemart__mart_catalog")
    failures = dbt.ref("notemart__quality_failures")
    build = Build.from_row(study)
    published = publish(build, session, catalog.pl(), failures.pl(), write_report)
    print(summary(build.out), flush=True)
    return published
