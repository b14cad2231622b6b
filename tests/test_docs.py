"""The C in the manual compiles."""

import snippets
from support import SOURCE, Case

PAGE = """
```c
PARKA_FOR(twice, i, (double *, x)) { x[i] *= 2; } /* a } in a comment */
double *x = parka_alloc(q, "x;", 8, sizeof *x);
```
<!-- c: float *narrow; -->
```c
parka_parallel_for(q, parka_range(0, 8), twice, %s);
```
"""


class Docs(Case):
    def test_every_page_compiles(self) -> None:
        patterns = ["*.md", "docs/**/*.md", "examples/**/*.md"]
        for page in (page for pattern in patterns for page in SOURCE.glob(pattern)):
            with self.subTest(page=page.name):
                errors = snippets.errors(page)
                self.assertFalse(errors, f"\n{errors}")

    def test_a_mistake_is_found_on_its_line(self) -> None:
        page = self.folder / "page.md"
        page.write_text(PAGE % "x")
        self.assertEqual(snippets.errors(page), "")
        page.write_text(PAGE % "narrow")
        self.assertRegex(snippets.errors(page), r"page\.md:8:\d+: error: .*incompatible pointer")
