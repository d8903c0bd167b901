"""Lines of YAML, in which a heading or a value stays text whatever it holds."""

import textwrap
from collections.abc import Iterator
from typing import Any

import yaml

WIDTH = 120


class _Dumper(yaml.SafeDumper):
    """A study reads every value as text, so `no` and `10` need no quotes."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    is_plain = text.replace("_", "").replace(" ", "").replace("/", "").replace(".", "").isalnum()
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style=None if is_plain else '"')


_Dumper.add_representer(str, _text)


def flow(value: Any) -> str:
    """On one line."""
    dumped = yaml.dump(
        [value], Dumper=_Dumper, default_flow_style=True, sort_keys=False, width=10**9, allow_unicode=True
    )
    return dumped.strip()[1:-1]


def entry(key: str, value: Any, indent: int = 0, remark: str = "") -> Iterator[str]:
    """On one line if it fits, and otherwise as a block."""
    margin, ending = " " * indent, f"  # {one_line(remark)}" if remark else ""
    line = f"{margin}{flow(key)}: {flow(value)}"
    if isinstance(value, str) and "\n" in value and key == "select":
        yield f"{margin}{key}: |{ending}"
        yield from (f"{margin}  {clause}" for clause in value.split("\n"))
    elif (len(line) <= WIDTH and "\\n" not in line) or not isinstance(value, dict | list):
        yield line + ending
    elif isinstance(value, dict):
        yield f"{margin}{flow(key)}:{ending}"
        for inner_key, inner in value.items():
            yield from entry(inner_key, inner, indent + 2)
    else:
        yield f"{margin}{flow(key)}:{ending}"
        yield from _items(value, indent + 2)


def _items(items: list[Any], indent: int) -> Iterator[str]:
    margin = " " * indent
    if not any(isinstance(item, dict) for item in items):
        yield from wrapped_list(items, margin, margin + " ")
        return
    for item in items:
        if len(line := f"{margin}- {flow(item)}") <= WIDTH and "\\n" not in line:
            yield line
        else:
            first, *rest = (line for key, value in item.items() for line in entry(key, value, indent + 2))
            yield from (f"{margin}- {first.lstrip()}", *rest)


def wrapped_list(items: list[Any], first_margin: str, margin: str) -> Iterator[str]:
    line = f"{first_margin}["
    for number, item in enumerate(items):
        written = flow(item) + ("]" if number == len(items) - 1 else ",")
        if number and len(line) + len(written) >= WIDTH:
            yield line
            line = margin + written
        else:
            line += f" {written}" if number else written
    yield line


def comment(words: str, indent: int = 0) -> list[str]:
    margin = " " * indent + "# "
    return textwrap.wrap(
        one_line(words), WIDTH, initial_indent=margin, subsequent_indent=margin, break_on_hyphens=False
    )


def commented_out(lines: Iterator[str], indent: int) -> list[str]:
    return [f"{line[:indent]}# {line[indent:]}" for line in lines]


def one_line(words: str) -> str:
    return " ".join("".join(letter if letter.isprintable() else " " for letter in words).split())
