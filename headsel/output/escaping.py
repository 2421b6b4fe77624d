"""Users' text stays text, in every format that we write. Zero-width joiners always survive."""

import json
import re
from typing import Any

# Control codes, line separators, and the overrides that reverse the rest of a line.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|&~$#!]|^[-+=]|(?<=\d)[.)](?=\s)|:(?=//)|(?<=www)\.|@")
_LATEX = str.maketrans(
    {sign: "\\" + sign for sign in "&%$#_{}"}
    | {sign: "{" + sign + "}" for sign in "[]*"}  # after \\ these would be its arguments
    | {"−": "$-$", "α": r"$\alpha$", "λ": r"$\lambda$"}  # ours, which pdfLaTeX doesn't know
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        "–": "--",
    }
)


def escape_terminal(text: str) -> str:
    r"""One line with no control code. Print it as it is, never as rich markup.

    >>> escape_terminal("a\x1b[2J\nb")
    'a [2J b'
    """
    return _CONTROL.sub(" ", text)


def json_line(record: object, **options: Any) -> str:
    """JSON with Telugu left readable: one line, unless the `options` of `json.dumps` indent it.

    JSON allows some control codes in a string, which a terminal obeys or `splitlines` cuts at.
    """
    lines = json.dumps(record, ensure_ascii=False, **options).split("\n")
    return "\n".join(_CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", line) for line in lines)


def escape_csv(text: str) -> str:
    """A cell that no spreadsheet takes for a formula. Quoting is the `csv` module's job.

    >>> escape_csv("=1+1")
    "'=1+1"
    """
    text = escape_terminal(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def escape_markdown(text: str) -> str:
    r"""One line that renders as written, also in a table cell.

    >>> print(escape_markdown("a|*b*"))
    a\|\*b\*
    """
    return _MARKDOWN.sub(r"\\\g<0>", escape_terminal(text).strip())


def escape_latex(text: str) -> str:
    r"""One line that holds no command.

    >>> print(escape_latex(r"5% \input"))
    5\% \textbackslash{}input
    """
    return escape_terminal(text).translate(_LATEX)
