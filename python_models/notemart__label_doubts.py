from typing import Any

from notemart.labels.suspects import label_doubts
from notemart.study.build import Build


def model(dbt: Any, session: Any) -> Any:
    study = dbt.ref("notemart__checked_study")
    scores = dbt.ref("notemart__review_scores")
    return label_doubts(Build.from_row(study), scores.pl())
