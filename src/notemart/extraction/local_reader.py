"""Reads reports with a causal model on this machine, which answers in `field=value` lines."""

from collections.abc import Sequence

from notemart.extraction.local_model import LocalModel
from notemart.extraction.locating import Locator
from notemart.extraction.mentions import Mention, no_answer
from notemart.extraction.prompts import instructions
from notemart.extraction.rules import Rules
from notemart.extraction.teaching.teacher import GeneratedReport

ANSWER_FORM = "Answer in field=value lines."
VALUE_TOKENS = 8
CHARACTERS_IN_A_TOKEN = 3
BREAKS = ("\n\n", ".\n", "\n", ". ")  # where a window may end, the best first


class LocalReader:
    def __init__(self, model: LocalModel, rules: Rules, examples: Sequence[GeneratedReport] = ()) -> None:
        self.model, self.rules, self.fields = model, rules, rules.report_type.columns
        self.prompt_start = ""  # a model that was tuned for this needs no instructions
        if not model.adapter_folder:
            self.prompt_start = instructions(rules.report_type, examples, ANSWER_FORM) + "\nReport:\n"

    def read(self, texts: Sequence[str]) -> list[list[Mention]]:
        window_size = CHARACTERS_IN_A_TOKEN * self.model.settings.max_tokens
        windows_by_text = [_windows(text, window_size) for text in texts]
        prompts = [self.prompt_start + window for windows in windows_by_text for window in windows]
        longest_answer = sum(len(name) // 2 + VALUE_TOKENS for name in self.fields)
        answers = iter(self.model.answers(prompts, longest_answer))
        return [
            self._mentions(text, [next(answers) for _ in windows])
            for text, windows in zip(texts, windows_by_text, strict=True)
        ]

    def _mentions(self, text: str, answers: list[str]) -> list[Mention]:
        """An empty answer says that nothing is stated. One that names no field is a failure."""
        lines = [line.split("=", 1) for answer in answers for line in answer.splitlines() if "=" in line]
        claims = dict.fromkeys((field.strip(), value) for field, value in lines)
        if "".join(answers).strip() and not any(field in self.fields for field, _ in claims):
            return [Mention("", left_out=no_answer("its reply named no field"))]
        locator = Locator(self.rules, text)
        return [locator.located(field, value) for field, value in claims]


def _windows(text: str, size: int) -> list[str]:
    """Pieces of at most `size` characters that cover a text. Each ends at the best break in its last two thirds."""
    windows, start = [], 0
    while len(text) - start > size:
        breaks = (text.rfind(mark, start + size // 3, start + size) for mark in BREAKS)
        end = next((position + 1 for position in breaks if position >= 0), start + size)
        windows.append(text[start:end])
        start = end
    return [*windows, text[start:]]
