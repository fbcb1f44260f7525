"""Reading the multipart form that carries a PDF, without ever holding more than the limit."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

from aiohttp import BodyPartReader, web

from infra.errors import UserError
from ingestion.refusals import RefusedError

FILE_FIELD = "document_file"
OPTIONS = ("password", "replaces", "collection")
OPTION_BYTES = 4096
CHUNK_BYTES = 2**18


@dataclass(frozen=True)
class UploadForm:
    name: str
    content: bytes
    options: dict[str, str]
    refusal: RefusedError | None = None
    """Set where reading stopped early."""


async def read_form(request: web.Request, max_mb: int) -> UploadForm:
    if request.content_type != "multipart/form-data":
        raise web.HTTPUnsupportedMediaType(text=f"Send multipart/form-data with {FILE_FIELD}")
    try:
        return await _read_parts(request, max_mb)
    except (ValueError, AssertionError, RuntimeError) as error:  # aiohttp's parser raises each
        raise UserError("The multipart form is malformed") from error


async def _read_parts(request: web.Request, max_mb: int) -> UploadForm:
    fields: dict[str, bytes] = {}
    name = ""
    async for part in await request.multipart():
        if not isinstance(part, BodyPartReader) or part.name not in (FILE_FIELD, *OPTIONS):
            raise UserError(f"The form's fields are {FILE_FIELD}, {', '.join(OPTIONS)}")
        if part.name in fields:
            raise UserError(f"Send one {part.name} in each request")
        if part.name == FILE_FIELD:
            name = _file_name(part)
            # The header's parser drops backslashes, which would hide a Windows path.
            if re.search(r'\\(?!")', part.headers["Content-Disposition"]):
                return UploadForm(name, b"", {}, RefusedError("bad_name"))
            if (content := await _read(part, max_mb * 2**20)) is None:
                return UploadForm(name, b"", {}, RefusedError("too_large", max_mb))
        elif (content := await _read(part, OPTION_BYTES)) is None:
            raise UserError(f"{part.name} is over {OPTION_BYTES} bytes")
        fields[part.name] = content
    if FILE_FIELD not in fields:
        raise UserError(f"The form has no {FILE_FIELD}")
    options = {option: fields[option].decode() for option in OPTIONS if fields.get(option)}
    return UploadForm(name, fields[FILE_FIELD], options)


async def _read(part: BodyPartReader, limit: int) -> bytes | None:
    """None as soon as the part is over the limit."""
    chunks, size = [], 0
    while not part.at_eof():
        chunks.append(await part.read_chunk(CHUNK_BYTES))
        size += len(chunks[-1])
        if size > limit:
            return None
    return b"".join(chunks)


def _file_name(part: BodyPartReader) -> str:
    """RFC 7578 lets clients percent-encode a name. Browsers do so only to its quotation marks."""
    name = part.filename or ""
    if name.isascii() and quote(unquote(name), safe="") == name:
        return unquote(name)
    return name.replace("%22", '"')
