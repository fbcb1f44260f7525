import json
import unicodedata

import pytest

from core.evaluation.search_scores import evaluate_search, load_questions
from infra.errors import UserError
from tests.readings import publish

GOOD = '{"question": "식당은?", "document": "규정.pdf", "pages": [2]}'


async def test_figures_kinds_and_misses(search, publisher, tmp_path):
    edition = await publish(publisher, "a.pdf", ["apples", "apples and pears", "plums"])
    elsewhere = {"document": "b.pdf", "pages": [1], "also": [{"document": "a.pdf", "pages": [3]}]}
    lines = [
        {"question": "plums", **elsewhere, "kind": "fruit"},
        {"question": "apples and pears", "document": "a.pdf", "pages": [1], "kind": "fruit"},
        {"question": "plums", "document": "a.pdf", "pages": [1]},
        {"question": "volcanoes", "document": None, "pages": []},
    ]
    (path := tmp_path / "questions.jsonl").write_text("\n".join(map(json.dumps, lines)))
    report = json.loads(json.dumps(await evaluate_search(search, [edition], load_questions(path))))
    assert [report[key] for key in ("questions", "hit@1", "hit@5", "mrr")] == [3, 0.333, 0.667, 0.5]
    assert {kind: part["mrr"] for kind, part in report["by_kind"].items()} == {
        "fruit": 0.75,
        "other": 0,
    }
    assert [miss["found"] for miss in report["misses"]] == [[{"document": "a.pdf", "page": 3}]]
    assert (report["unanswerable"], report["unknown_documents"]) == (1, ["b.pdf"])


def test_a_file_reads_the_same_however_it_was_saved(tmp_path):
    (path := tmp_path / "questions.jsonl").write_text(f"{GOOD}\n{GOOD}", encoding="utf-8")
    clean = load_questions(path)
    path.write_bytes(f"\ufeff{GOOD}\r\n\r\n {unicodedata.normalize('NFD', GOOD)} \r\n".encode())
    assert load_questions(path) == clean
    assert clean[0].is_right("규정.pdf", 2) and not clean[0].is_right("규정.pdf", 1)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"question": "cut off', "one whole JSON object"),
        ("[1]", "one whole JSON object"),
        ('{"question": " ", "pages": []}', "`question`"),
        ('{"question": "q", "document": "a.pdf", "page": 1}', "`pages`"),
        ('{"question": "q", "document": "a.pdf", "pages": [0]}', "`pages`"),
        ('{"question": "q", "pages": [1]}', "needs a `document`"),
    ],
)
def test_a_malformed_line_is_named(tmp_path, line, cause):
    (path := tmp_path / "questions.jsonl").write_text(f"{GOOD}\n\n{line}\n", encoding="utf-8")
    with pytest.raises(UserError, match=f"line 3: .*{cause}"):
        load_questions(path)
