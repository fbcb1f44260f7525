import random

import pytest
from markdown_it import MarkdownIt

from bots.teams.markdown import teams_markdown


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("## The **short** answer\n\nYes", "**The short answer**\n\nYes"),
        ("one\ntwo\n\n---\n\nthree", "one  \ntwo\n\n\n\nthree"),
        ("> quoted  \n> lines", "> quoted  \n> lines"),
        ("a < b, <b>c</b>", "a &lt; b, &lt;b>c&lt;/b>"),
        ("`a < b` and `List<T>`", "`a < b` and `List<\u2060T>`"),
        (
            "```\n# comment\na | b\n- | -\n```\n# Title",
            "```\n# comment\na | b\n- | -\n```\n**Title**",
        ),
        ("````\n```\n# still code\n````", "````\n```\n# still code\n````"),
        (
            "| Field | Type |\n|---|:-:|\n| `id` | A \\| B |\n| note | |",
            "- Field: `id` · Type: A | B  \n- Field: note",
        ),
        ("A | B\n- | -\n1 | 2 | 3", "- A: 1 · B: 2 · 3"),
        ("> cell | cell", "> cell | cell"),
        ("#hashtag", "#hashtag"),
    ],
)
def test_markdown_becomes_what_teams_shows(written, shown):
    assert teams_markdown(written) == shown


def test_no_text_becomes_html_or_loses_a_word():
    pieces = [
        *("`", "``", "```", "~~~", "\n", "\n\n", "\\", "|", "|-|-|\n", "# ", "> ", "    ", "**"),
        *("<at>", "</at>", "<img src=x>", "<!--", "<", " word ", " 낱말 "),
    ]
    parser, generator = MarkdownIt("commonmark").enable("table"), random.Random(3)
    for _ in range(1000):
        written = "".join(generator.choices(pieces, k=generator.randint(1, 20)))
        shown = teams_markdown(written, table_columns=generator.choice([0, 6]))
        tokens = [t for block in parser.parse(shown) for t in (block, *(block.children or ()))]
        assert not any(token.type.startswith("html") for token in tokens), written
        assert all(word in shown for word in ("word", "낱말") if word in written), written
