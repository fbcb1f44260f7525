"""`.env` and the glossary as people type them."""

import pytest

from core.search.glossary import Glossary
from infra.env_file import doubtful_lines
from infra.errors import UserError
from infra.settings import Settings


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("ADMIN_TOKEN=# made at start", "line 1: the comment is taken as part of ADMIN_TOKEN"),
        ("PORT=81\nPORT=82", "line 2 sets PORT again"),
        ("ADMIN_TOKEN=hunter2\u200b", "invisible character"),
        ("ＰＯＲＴ=81", "Is it PORT?"),
    ],
)
def test_a_line_that_does_not_mean_what_it_seems_to_is_named(tmp_path, text, cause):
    (file := tmp_path / ".env").write_text(f"{text}\nHOST='a# b' # fine", encoding="utf-8")
    [warning] = doubtful_lines(file, ["ADMIN_TOKEN", "PORT", "HOST"])
    assert cause in warning and "hunter2" not in warning


@pytest.mark.parametrize("text", ['["U1","U2"]', "[U1, U2]"])
def test_a_list_may_be_in_brackets(text):
    assert Settings(slack_admins=text).slack_admins == ("U1", "U2")


@pytest.mark.parametrize("line", ["- PTO = leave, 휴가", "1. PTO => leave / 휴가."])
def test_a_glossary_may_be_typed_as_a_list(tmp_path, line):
    (file := tmp_path / "glossary.txt").write_text(line, encoding="utf-8")
    assert Glossary(file).expand("PTO") == "PTO(leave, 휴가)"


def test_a_remark_in_brackets_is_not_cut_into_names(tmp_path):
    (file := tmp_path / "glossary.txt").write_text("PTO = leave (holidays, sick days)")
    with pytest.raises(UserError, match="line 1: put a remark after #"):
        Glossary(file)
