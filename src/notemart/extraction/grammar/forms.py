"""Rewrites the marks of forms and exports as plain words, at the same length, so that spans hold."""

import re
from functools import partial

BOX, TICKED = r"\[ ?\]|\( \)|☐|□", r"\[[xX✓]\]|\([xX]\)|☒|☑|■"
NEXT_MEMBER = r'(?= ?[{[]?"(?!value|unit)\w+": ?["{[\d-])'  # of a JSON object
# Each choice starts with a plain character, which makes a search several times faster.
REWRITES = {
    rf"(?:{BOX}) ?(?:(?!{BOX}|{TICKED})\S ?){{0,60}}": "",  # a choice that was not ticked
    TICKED: "=",
    r"\.\.\.(?:\.+|(?<= \.\.\.)(?= ))": "",  # a leader between a label and its value
    r"(?i)</?(?:p|br|div|li|tr) ?/?>": "\n",
    r"(?i)</?(?:b|i|u|em|strong|span|td|ul|table)>": "",
    r"\(-\)": "=n,",
    r"\(-/-\)": "=nil,",
    r"\(\+\)": "=y,",
    rf'["}}\]],{NEXT_MEMBER}': "\n\n",
    rf",{NEXT_MEMBER}": "\n",
    r', ?"(?:value|unit)\w*": ?{?|"value": ?': "",
    r"(?i)\?(?=[ \t]*(?:yes|no|y|n)\b)": ":",
    r"\?\s{1,6}A(?:nswer)?:": ":",
    r">>(?! ?(?i:[lr]t?|left|right)\b)(?<=[A-Za-z] >>)": ":",
    r";(?=[\w<>-])|,(?<=[A-Za-z],)(?=\w+[, ])(?=[^\r\n]{0,80}\w,[\w<\r\n])": "=",  # the cells of an exported row
}
_REWRITES = [(re.compile(pattern), plain) for pattern, plain in REWRITES.items()]
_WIDE_MARKS = str.maketrans("，、；：（）％＝【】。", ",,;:()%=\n:\n")
_EXPORTED_HEADER = re.compile(r"[^,;:.]*+([,;])[A-Za-z][^,;:.]*+(?:\1[A-Za-z][^,;:.]*+)+")
_ROW_END = re.compile(r"(?m)^[^\r\n=]{1,80}+=[^\r\n]{0,80}[,;](?=\r?$)")


def as_plain_text(text: str) -> str:
    if not text.isascii():
        text = text.translate(_WIDE_MARKS)
    text = _with_bars_in_exported_tables(text)
    for pattern, plain in _REWRITES:
        text = pattern.sub(partial(_padded, plain), text)
    return _ROW_END.sub(lambda row: f"{row[0][:-1]}.", text)


def _with_bars_in_exported_tables(text: str) -> str:
    """A header of three or more names, and the rows below it that have as many commas or semicolons."""
    lines = text.split("\n")
    mark, count = "", 0
    for index, line in enumerate(lines):
        if not count or line.count(mark) != count:
            header = _EXPORTED_HEADER.fullmatch(line) if "," in line or ";" in line else None
            mark, count = (header[1], line.count(header[1])) if header else ("", 0)
            if count and "".join(lines[index + 1 : index + 2]).count(mark) != count:
                count = 0
        if count:
            lines[index] = line.replace(mark, "|")
    return "\n".join(lines)


def _padded(replacement: str, mark: re.Match[str]) -> str:
    return replacement.ljust(len(mark[0]))
