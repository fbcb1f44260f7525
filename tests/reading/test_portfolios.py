"""A PDF portfolio hands over its files."""

from ingestion.reading.portfolios import portfolio_files


async def test_only_a_portfolio_lists_its_files(document, children, tmp_path):
    document.new_page()
    document.embfile_add("1", b"small", ufilename="C:\\Users\\kim\\a.pdf")
    document.embfile_add("2", bytes(5000), ufilename="b.pdf")
    path = tmp_path / "files.pdf"
    document.save(path)
    assert await children.run(portfolio_files, str(path), 100, 1000, seconds=60) is None
    document.xref_set_key(document.pdf_catalog(), "Collection", "<</View/D>>")
    document.save(path)
    assert await children.run(portfolio_files, str(path), 100, 1000, seconds=60) == [
        ("a.pdf", b"small"),
        ("b.pdf", None),
    ]
