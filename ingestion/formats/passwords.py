"""Office and HWP files that have a password. Runs in a child process."""

import io
import zipfile
from contextlib import suppress
from typing import Any

from ingestion.formats import kinds
from ingestion.formats.rendition import Conversion
from ingestion.refusals import RefusedError


def unlock(content: bytes, password: str, conversion: Conversion) -> bytes:
    if office := _locked_office_file(content):
        from msoffcrypto.exceptions import DecryptionError, InvalidKeyError

        opened = io.BytesIO()
        try:
            office.load_key(password=password)
            office.decrypt(opened)
        except InvalidKeyError:
            raise RefusedError("wrong_password") from None
        except DecryptionError:
            raise RefusedError("locked") from None
        return opened.getvalue()
    if kinds.format_of(content) in (kinds.HWP, kinds.HWPX):
        from ingestion.formats import hwp

        return hwp.unlock(content, password, conversion)
    return content


def refuse_if_locked(kind: kinds.Format, content: bytes) -> None:
    """LibreOffice would fail on such a file without saying why."""
    if _locked_office_file(content):
        raise RefusedError("password")
    if kind == kinds.ODT:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if b"encryption-data" in archive.read("META-INF/manifest.xml"):
                raise RefusedError("locked")


def _locked_office_file(content: bytes) -> Any:
    if content.startswith(kinds.COMPOUND_SIGNATURE):
        import msoffcrypto

        # It knows nothing of HWP, and trips over some unlocked files that LibreOffice opens.
        with suppress(Exception):
            office = msoffcrypto.OfficeFile(io.BytesIO(content))
            return office if office.is_encrypted() else None
    return None
