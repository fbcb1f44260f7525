import io

from openpyxl import load_workbook

from infra.spreadsheets import MAX_CELL_CHARACTERS, workbook_of


def test_text_stays_text_and_numbers_stay_numbers():
    texts = ["=1+1", "+1", "-1", "@SUM(A1)", "#N/A", "007", "계좌\n번호"]
    rows = [[text, 7] for text in [*texts, "a\x00b", "x" * 40_000]]
    sheet = load_workbook(io.BytesIO(workbook_of(["=Field", "Page"], rows))).active

    *kept, too_long = [cell.value for cell in sheet["A"]]
    assert kept == ["=Field", *texts, "a b"]
    assert len(too_long) == MAX_CELL_CHARACTERS and too_long.endswith("…")
    assert {cell.data_type for cell in sheet["A"]} == {"s"}
    assert sheet["A2"].quotePrefix and sheet["B2"].value == 7
