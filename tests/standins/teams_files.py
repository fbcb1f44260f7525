"""Where Teams keeps files: OneDrive for attachments and uploads, the connector for screenshots."""

from uuid import uuid4

from aiohttp import web

FILE = "application/vnd.microsoft.teams.file.download.info"
# Quoting this again, or unquoting it, changes it.
SIGNATURE = "tempauth=a%2Fb%3D%7E"
FRAGMENT_BYTES = 320 * 1024


class Storage:
    def __init__(self, chat):
        self.download_headers = []
        self._chat = chat
        self._files = {}
        self._unfinished = {}

    def mount(self, app):
        app.router.add_get("/files/{step}/{id}", self._download, name="download")
        app.router.add_put("/files/upload/{id}", self._upload, name="upload")
        app.router.add_get("/emea/v3/attachments/{id}/views/original", self._pasted, name="pasted")

    def attached(self, name, content):
        self._files[key := uuid4().hex] = content
        return {
            "contentType": FILE,
            "name": name,
            "contentUrl": f"{self._chat.url}/files/browser/{key}",
            "content": {"downloadUrl": self._signed("link", key), "uniqueId": key},
        }

    def pasted(self, content):
        self._files[key := uuid4().hex] = content
        address = f"{self._chat.service_url}v3/attachments/{key}/views/original"
        return {"contentType": "image/*", "contentUrl": address}

    def upload_session(self, name):
        self._unfinished[key := uuid4().hex] = b""
        return {
            "name": name,
            "contentUrl": f"{self._chat.url}/files/browser/{key}",
            "uploadUrl": self._signed("upload", key),
            "uniqueId": key,
            "fileType": name.rpartition(".")[2],
        }

    def uploaded(self, file_card):
        return self._files[file_card["content"]["uniqueId"]]

    def _signed(self, step, key):
        return f"{self._chat.url}/files/{step}/{key}?{SIGNATURE}"

    async def _download(self, request):
        self.download_headers.append(request.headers)
        step, key = request.match_info["step"], request.match_info["id"]
        if step == "sharing":  # what Teams for iOS can give as a download address
            return web.Response(text="<!DOCTYPE html><title>Shared", content_type="text/html")
        _check_signature(request)
        if step == "link":
            return web.Response(status=302, headers={"Location": f"/files/blob/{key}?{SIGNATURE}"})
        content = self._files[key]
        media_type = "text/html" if content.startswith(b"<") else "application/octet-stream"
        headers = {"Content-Disposition": "attachment"}
        return web.Response(body=content, content_type=media_type, headers=headers)

    async def _pasted(self, request):
        if not self._chat.has_token(request):
            raise web.HTTPUnauthorized
        return web.Response(body=self._files[request.match_info["id"]])

    async def _upload(self, request):
        _check_signature(request)
        key, fragment = request.match_info["id"], await request.read()
        start = len(self._unfinished[key])
        stated, _, total = request.headers.get("Content-Range", "").partition("/")
        if stated != f"bytes {start}-{start + len(fragment) - 1}":
            raise web.HTTPRequestRangeNotSatisfiable
        self._unfinished[key] += fragment
        if len(self._unfinished[key]) < int(total):
            return web.json_response({}, status=400 if len(fragment) % FRAGMENT_BYTES else 202)
        self._files[key] = self._unfinished.pop(key)
        return web.json_response({"id": key}, status=201)


def _check_signature(request):
    if not request.raw_path.endswith(f"?{SIGNATURE}") or "Authorization" in request.headers:
        raise web.HTTPForbidden
