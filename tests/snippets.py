#!/usr/bin/env python3
"""Compiles the C blocks of Markdown pages. CONTRIBUTING.md has the rules for writing them."""

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from support import INCLUDES, SOURCE, attempt

BLOCK = re.compile(r"^ *```c *\n(?P<shown>.*?)^ *```|<!-- c:(?P<hidden>.*?)-->", re.M | re.S)
FILE_NAME = re.compile(r"/[*/] ([\w/]+\.h)\b")
COMMENT_OR_STRING = re.compile(
    r"/\*.*?\*/|//[^\n]*|\"(?:\\.|[^\"\\\n])*\"|'(?:\\.|[^'\\\n])'", re.S
)
DIRECTIVE = re.compile(r"\s*#(?:\\\n|[^\n])*")
FUNCTION = r"(?!else\b|do\b)\w[\w\s]*[\s*]+\w+\([^;{]*\)\s*\{"
FILE_SCOPE = re.compile(
    rf"\s*(#(?!pragma)|PARKA_(?!UNROLL|IF_)|typedef|static|(struct|enum) *\w* *\{{|{FUNCTION})"
)
FLAGS = [
    "-ftrack-macro-expansion=0",
    "-std=c23",
    "-fsyntax-only",
    "-Wall",
    "-Wno-unused",
    "-Wpedantic",
    "-Werror",
]


def items(code: str) -> Iterator[tuple[int, int, bool]]:
    """Where each declaration or statement starts and ends, and whether it is for file scope."""
    bare = COMMENT_OR_STRING.sub(lambda found: " " * len(found[0]), code)
    start = depth = 0
    for at, letter in enumerate(bare):
        if at < start:
            continue
        if at == start and (directive := DIRECTIVE.match(bare, at)):
            end = directive.end()
        else:
            depth += (letter in "({[") - (letter in ")}]")
            if depth > 0 or letter not in ";}":
                continue
            if letter == "}" and re.match(r" *\w* *[;,]", bare[at + 1 :]):
                continue
            end = at + 1
        yield start, end, bool(FILE_SCOPE.match(bare, start))
        start = end
    yield start, len(code), False


def sources(page: Path) -> dict[str, str]:
    """The files that a page's blocks make, by name."""
    text = page.read_text()
    files = {}
    outer, inner, scopes = "", "", 0

    def located(start: int, end: int) -> str:
        line = text.count("\n", 0, start) + 1
        return f'\n#line {line} "{page}"\n{text[start:end]}\n'

    for block in BLOCK.finditer(text):
        first, last = block.span(block.lastgroup or 0)
        code = text[first:last]
        if name := FILE_NAME.match(code):
            files[name[1]] = "#pragma once" + located(first, last)
            outer += f'#include "{name[1]}"\n'
        elif re.search(r"\bint main\(", code):
            files[f"program{first}.c"] = located(first, last)
        else:
            inner += "{"
            scopes += 1
            for start, end, is_outer in items(code):
                if is_outer:
                    outer += located(first + start, first + end)
                else:
                    inner += located(first + start, first + end)
    headers = ["math.h", "stdio.h", "stdlib.h", "string.h", "parka/parka.h", "parka/kernel.h"]
    headers += [f"parka/{path.name}" for path in sorted(INCLUDES[0].glob("parka/*.h"))]
    if re.search("MPI_|parka_mpi_", outer + inner):
        headers.append("parka/mpi.h")
    includes = "".join(f"#include <{header}>\n" for header in headers)
    files["page.c"] = (
        f"{includes}{outer}\nint page(parka_queue *q) {{{inner}{'}' * scopes}\nabort();}}"
    )
    return files


def errors(page: Path) -> str:
    """What the compiler says of the page's blocks: nothing, if all is well."""
    files = sources(page)
    compiler = "mpicc" if "mpi.h" in "".join(files.values()) else "gcc"
    includes = [
        f"-I{path}" for path in (*INCLUDES, SOURCE / "mpi", *SOURCE.glob("examples/*/include"))
    ]
    with tempfile.TemporaryDirectory() as folder:
        for name, code in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_text(code)
        return attempt(compiler, *FLAGS, *includes, *Path(folder).glob("*.c"))[1]


if __name__ == "__main__":
    sys.exit("".join(errors(Path(argument)) for argument in sys.argv[1:]) or 0)
