"""The method `llm`, which asks a service's language model for values with their evidence."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from notemart.core.errors import NotemartError
from notemart.core.settings import Name
from notemart.extraction.context import Context
from notemart.extraction.locating import Locator
from notemart.extraction.mentions import Mention, Reader, no_answer
from notemart.extraction.method import METHODS, ExtractionMethod, Request
from notemart.extraction.prompts import Shots, example_reports, instructions
from notemart.extraction.rules import Rules
from notemart.extraction.teaching.teacher import GeneratedReport
from notemart.services.chat import Answer, Chat, NoAnswerError
from notemart.services.client import most_tokens, pieces
from notemart.text.layout import sentences

ANSWER_FORM = "Give each number as it is written, with its unit, and as evidence the report's exact words."
LEAST_ROOM = 200  # tokens, for a part of a report


@METHODS.register
class LlmMethod(ExtractionMethod):
    kind = "llm"
    order = 1

    llm: Name
    shots: Shots = 0

    @property
    def llms(self) -> list[str]:
        return [self.llm]

    def readers(self, context: Context, training_reports: Sequence[GeneratedReport]) -> Iterator[tuple[str, Reader]]:
        yield context.extractor, self._reader(context)

    def unsent_requests(self, context: Context, texts: Iterable[str]) -> Iterator[Request]:
        return self._reader(context).unsent_requests(texts)

    def _reader(self, context: Context) -> "ServiceReader":
        examples = example_reports(context, self.shots)
        return ServiceReader(context.chat(self.llm, is_sampled=False), context.rules, examples)


# The names of these two go into each request, as a docstring would, and so into the keys of cached replies.
class Value(Answer):
    field: str
    value: str
    evidence: str


class Values(Answer):
    values: list[Value]


class ServiceReader:
    def __init__(self, chat: Chat, rules: Rules, examples: Sequence[GeneratedReport]) -> None:
        self.chat, self.rules = chat, rules
        self.instructions = instructions(rules.report_type, examples, ANSWER_FORM)
        self.room = chat.room(self.instructions, Values)
        if self.room < LEAST_ROOM:
            raise NotemartError(f"The context_tokens of the LLM '{chat.name}' leave no room for a report.")

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        answered = dict(self.chat.client.concurrently(lambda text: (text, self._mentions(text)), dict.fromkeys(texts)))
        return [answered[text] for text in texts]

    def unsent_requests(self, texts: Iterable[str]) -> Iterator[Request]:
        client = self.chat.client
        parts = [part for text in texts for part in _parts(client.scrub(text), self.room)]
        for part in dict.fromkeys(parts):
            if tokens := self.chat.tokens_to_send(self.instructions, part, Values):
                yield Request(client.name, part, tokens)

    def _mentions(self, text: str) -> list[Mention]:
        # The model quotes the scrubbed text, which has the same length as the note.
        scrubbed = self.chat.client.scrub(text)
        try:
            answer = self._values(scrubbed, self.room)
        except NoAnswerError as error:
            return [Mention("", left_out=no_answer(error.reason))]
        locator = Locator(self.rules, scrubbed)
        return [locator.located(claim.field, claim.value, claim.evidence) for claim in answer.values]

    def _values(self, text: str, room: int) -> Values:
        """A part that the server does not read whole is asked for again, in parts of half its size."""
        values = []
        for part in _parts(text, room):
            half = min(most_tokens(part), room) // 2
            in_halves = partial(self._values, part, half) if half >= LEAST_ROOM else None
            values += self.chat.ask(self.instructions, part, Values, if_too_long=in_halves).values
        return Values(values=values)


def _parts(text: str, room: int) -> list[str]:
    """A report that does not fit is cut between sentences, and each part repeats the heading that it is under."""
    if most_tokens(text) < room:
        return [text]
    parts = [""]
    for sentence in sentences(text):
        heading = f"{sentence.section}:\n" if sentence.section else ""
        room_under_heading = max(room // 2, room - most_tokens(heading) - 2)
        for piece in pieces(text[sentence.start : sentence.end], room_under_heading):
            if parts[-1] and most_tokens(parts[-1] + piece) >= room:
                parts.append(heading)
            parts[-1] += f"{piece}\n"
    return parts
