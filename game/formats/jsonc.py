"""JSON as people type it, with the place of every value.

Comments, trailing commas, bare keys and single quotes are allowed. The JSON libraries keep no
positions, which messages need for their line and the editor needs to keep a file's comments.
"""

import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from components.problems import ContentError
from game.formats.text import fold, suggest

MAX_JSON_BYTES = 2 * 1024 * 1024
MAX_BRACKETS = 200
MAX_VALUES = 50_000
NOTE_KEYS = ("comment", "comments", "description", "note", "notes", "author", "$schema")
# A file name in a comment may share its line with the opening bracket.
BLANK = re.compile(r"(?:[\s\ufeff]+|\A//\s*\S+-or(?=\s+\{)|//[^\n]*|/\*.*?\*/)*+", re.DOTALL)
_TOKEN = re.compile(r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|[\w$.+-]+|.|\Z""", re.DOTALL)
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
_WORDS = {"true": True, "false": False, "null": None}


@dataclass(slots=True)
class Node:
    """A value: a dict or list of nodes, or a scalar. `start` and `end` index the text."""

    value: Any
    file: str
    line: int
    start: int
    end: int
    key: str = ""  # that it stands under, as written

    def error(self, cause: str) -> ContentError:
        return ContentError(self.file, self.line, f"{self.key}: {cause}" if self.key else cause)

    def plain(self) -> Any:
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value

    def get(self, key: str) -> "Node | None":
        """An object's member, whatever its case. `null` counts as absent."""
        found = (node for name, node in self.members().items() if fold(name) == fold(key))
        return next((node for node in found if node.value is not None), None)

    def need(self, key: str) -> "Node":
        if (node := self.get(key)) is None:
            raise self.error(f'"{key}" is missing')
        return node

    def members(self) -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            raise self.error(f"expected {{ ... }}, not {self.shown()}")
        return self.value

    def only(self, *keys: str) -> None:
        """Refuses any other key, since a misspelt one would be silently without effect."""
        known, seen = {*map(fold, keys), *NOTE_KEYS}, set()
        for key, node in self.members().items():
            if fold(key) not in known and not key.startswith(("_", "/", "#")):
                tail = suggest(key, keys) or f"; use {', '.join(keys)}"
                raise ContentError(self.file, node.line, f"there is no key '{key[:40]}'{tail}")
            if fold(key) in seen:
                raise node.error("is given twice")
            seen.add(fold(key))

    def elements(self) -> list["Node"]:
        if not isinstance(self.value, list):
            raise self.error(f"expected [ ... ], not {self.shown()}")
        return self.value

    def text(self) -> str:
        if isinstance(self.value, dict | list | bool) or self.value is None:
            raise self.error(f"expected text, not {self.shown()}")
        return re.sub(r"[\0-\x1f\xa0]", " ", str(self.value)).strip()

    def shown(self) -> str:
        kinds: dict[type, str] = {dict: "{ ... }", list: "[ ... ]"}
        return kinds.get(type(self.value)) or json.dumps(self.value, ensure_ascii=False)[:40]


def parse_json(text: str, file: str) -> Node:
    parser = _Parser(text, file)
    root = parser.value(0)
    if parser.token:
        raise parser.error("the end of the file")
    return root


class _Parser:
    def __init__(self, text: str, file: str) -> None:
        self.text, self.file = text, file
        self.token, self.line, self.start, self.end, self.before = "", 1, 0, 0, 0
        self.values = 0
        self.advance()

    def advance(self) -> None:
        blank = BLANK.match(self.text, self.end)
        token = _TOKEN.match(self.text, blank.end()) if blank else None
        assert token
        self.line += self.text.count("\n", self.end, token.start())
        self.before, self.token, (self.start, self.end) = self.end, token[0], token.span()

    def error(self, expected: str) -> ContentError:
        cause = f"expected {expected}, not '{self.token[:40]}'"
        if not self.token:
            cause = f"the file ends where it needs {expected}"
        elif self.token in ('"', "'"):
            cause = "this quotation mark is not closed on its line"
        elif self.token in "“”„‘’":
            cause = f'{self.token} is a curly quotation mark; type a plain "'
        elif self.text.startswith("/*", self.start):
            cause = "this comment is never closed with */"
        return ContentError(self.file, self.line, cause)

    def value(self, depth: int, key: str = "") -> Node:
        if depth > MAX_BRACKETS:
            cause = f"brackets are nested over the limit of {MAX_BRACKETS} levels"
            raise ContentError(self.file, self.line, cause)
        self.values += 1
        if self.values > MAX_VALUES:
            raise ContentError(self.file, 0, f"has more than the limit of {MAX_VALUES:,} values")
        node = Node(None, self.file, self.line, self.start, self.end, key)
        if self.token == "[":
            node.value = [self.value(depth + 1, key) for _ in self._entries("]")]
        elif self.token == "{":
            node.value = {}
            for _ in self._entries("}"):
                name = self._key(node.value)
                node.value[name] = self.value(depth + 1, name)
            node.key = ""  # its members' own keys say more
        else:
            node.value = self._scalar()
        self.advance()
        node.end = self.before
        return node

    def _entries(self, closing: str) -> Iterator[None]:
        self.advance()
        while self.token != closing:
            yield
            if self.token == ",":
                self.advance()
            elif self.token != closing:
                raise self.error(f"a comma or {closing}")

    def _key(self, members: dict[str, Node]) -> str:
        name = self.token if self.token.isidentifier() else self._string("a key in quotes")
        if name in members:
            cause = f"{name[:40]} is also set on line {members[name].line}"
            raise ContentError(self.file, self.line, cause)
        self.advance()
        if self.token != ":":
            raise self.error(f"a colon after '{name[:40]}'")
        self.advance()
        return name

    def _scalar(self) -> Any:
        if self.token.lower() in _WORDS:
            return _WORDS[self.token.lower()]
        if not _NUMBER.fullmatch(self.token):
            return self._string("a value (text goes in quotes)")
        if len(self.token) > 400 or not math.isfinite(float(self.token)):
            raise ContentError(self.file, self.line, f"'{self.token[:40]}' is too large")
        return int(self.token) if self.token.lstrip("+-").isdecimal() else float(self.token)

    def _string(self, expected: str) -> str:
        if len(self.token) < 2 or self.token[0] not in "\"'":
            raise self.error(expected)
        try:
            text: str = json.loads(f'"{self.token[1:-1]}"', strict=False)
        except json.JSONDecodeError:  # a Windows path with single backslashes
            return self.token[1:-1]
        return text.encode(errors="replace").decode()
