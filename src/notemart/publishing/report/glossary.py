"""Explains those terms of art that a page really uses."""

import html
import re

from notemart.core.project import shipped_yaml


def terms_in(page: str) -> dict[str, str]:
    """Each term with its meaning, in the glossary's order."""
    text = html.unescape(re.sub(r"<[^<>]*>", " ", page))
    glossary: dict[str, str] = shipped_yaml("publishing/report/glossary.yml")
    return {term: meaning for term, meaning in glossary.items() if re.search(rf"\b{re.escape(term)}", text, re.I)}
