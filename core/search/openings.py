"""What a page is about, in few words: the embedder's time grows with the length of a text."""

LENGTH = 200
NEAREST_HEADINGS = 2


def opening_of(context: str, text: str) -> str:
    """The nearest headings of a page's first chunk, and its first words without their figures."""
    section, _, table = context.partition("\n")
    headings = [h for h in section.split(" > ")[-NEAREST_HEADINGS:] if h not in text[:LENGTH]]
    words = [word for word in " ".join([*headings, table, text]).split() if _has_letters(word)]
    # A word in capitals is cut into several tokens. Short ones are usually acronyms.
    plain = (word.capitalize() if word.isupper() and len(word) > 4 else word for word in words)
    return (" ".join(plain) or text)[:LENGTH]


def _has_letters(word: str) -> bool:
    return any(map(str.isalpha, word))
