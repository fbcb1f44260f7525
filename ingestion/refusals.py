"""Why a file was not added."""

from typing import Literal

from infra.errors import UserError

Cause = Literal[
    "empty",
    "not_pdf",
    "office",
    "damaged",
    "password",
    "wrong_password",
    "too_large",
    "too_many_pages",
    "bad_name",
]

REASONS: dict[Cause, str] = {
    "empty": "the file is empty",
    "not_pdf": "it is not a PDF",
    "office": "it is an HWP, Word or other office file, not a PDF: export it as PDF",
    "damaged": "the PDF is damaged and cannot be read",
    "password": (
        "the PDF is password-protected: "
        "give its password with --password, in Slack's dialog or on the web page"
    ),
    "wrong_password": "the PDF is password-protected, and that password does not open it",
    "too_large": "it is over the limit of {limit} MB (MAX_PDF_MB)",
    "too_many_pages": "it has more than the limit of {limit} pages (MAX_PDF_PAGES)",
    "bad_name": "a file name must have 1 to 255 characters, and no path or control character",
}


class RefusedError(UserError):
    """Keeps the cause apart from the English reason, so that chat can say it in Korean."""

    def __init__(self, cause: Cause, limit: int | None = None) -> None:
        # These arguments, as given, are what lets it travel back from a child process.
        super().__init__(cause, limit)
        self.cause = cause
        self.limit = limit

    def __str__(self) -> str:
        return REASONS[self.cause].format(limit=self.limit)
