"""The queues of charts that a task has. A new one is a subclass of `Queue`, listed here."""

from notemart.core.errors import NotemartError
from notemart.review.charts import ReviewTask
from notemart.workbench.queues.base import Queue
from notemart.workbench.queues.doubted import Doubted
from notemart.workbench.queues.training import Training
from notemart.workbench.queues.validation import Disagreements, SecondReading, Validation
from notemart.workbench.state import OpenStudy

QUEUES: list[type[Queue]] = [Validation, SecondReading, Disagreements, Training, Doubted]


def queues_of(study: OpenStudy, task: ReviewTask) -> list[Queue]:
    queues = [queue(study, task) for queue in QUEUES]
    return [queue for queue in queues if queue.is_listed()]


def open_queue(study: OpenStudy, task: str, kind: str) -> Queue:
    for queue in QUEUES:
        if queue.kind == kind:
            return queue(study, study.built.task(task))
    raise NotemartError("There is no such queue. Choose one under Tasks.")
