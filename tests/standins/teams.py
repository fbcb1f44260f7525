"""Teams on a loopback port: it delivers signed activities, and is the connector for the replies.

`fault` sees the calls "send", "update", "delete", "token", "openid", "keys" and "download".
"""

import html
import itertools
import math
from collections import Counter
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from uuid import uuid4

from aiohttp import web

from tests.standins.chat import Chat, Posted, Thread
from tests.standins.loopback import platform_session, serving
from tests.standins.teams_identity import APP_ID, APP_PASSWORD, TENANT, Identity
from tests.standins.teams_rules import CARD, Throttle, image_in, objection

BOT = {"id": f"28:{APP_ID}", "name": "MyData"}
FILE = "application/vnd.microsoft.teams.file.download.info"
OTHER_TENANT = "0e0e0e0e-1111-4222-8333-444444444444"
# Quoting this again, or unquoting it, changes it.
SIGNATURE = "tempauth=a%2Fb%3D%7E"


@dataclass
class TeamsPosted(Posted):
    entities: list[dict] = field(default_factory=list)


@dataclass
class TeamsThread(Thread):
    conversation: dict = field(default_factory=dict)
    by_id: dict[str, TeamsPosted] = field(default_factory=dict)
    last_written: TeamsPosted | None = None


class TeamsChat(Chat):
    def __init__(self, session):
        self.users = {
            name: f"{digit * 8}-1111-4222-8333-444444444444"
            for name, digit in (("admin", "a"), ("member", "b"), ("other", "c"))
        }
        self.identity = Identity()
        self.calls = Counter()
        self.refusals = []
        """The status and code of each call that broke one of Teams' rules or rates."""
        self.download_headers = []
        self.url = ""
        self._session = session
        self._throttle = Throttle()
        self._threads = {}
        self._files = {}
        self._ids = itertools.count(1_700_000_000_000)

    @property
    def service_url(self):
        return f"{self.url}/emea/"

    @property
    def settings(self):
        return {
            "teams_app_id": APP_ID,
            "teams_app_password": APP_PASSWORD,
            "teams_tenant_id": TENANT,
            "teams_admins": self.users["admin"],
            "teams_openid_url": f"{self.url}/openid/configuration",
            "teams_token_url": f"{self.url}/{TENANT}/oauth2/v2.0/token",
            "teams_file_origins": self.url,
        }

    def thread(self, channel="general", *, direct=False, group=False):
        kind, name = "channel", f"19:{channel}@thread.tacv2;messageid={next(self._ids)}"
        if direct:
            kind, name = "personal", f"a:1{uuid4().hex}"
        elif group:
            kind, name = "groupChat", f"19:{uuid4().hex}@thread.v2"
        conversation = {"id": name, "conversationType": kind, "tenantId": TENANT}
        self._threads[name] = TeamsThread(channel, direct, conversation=conversation)
        return self._threads[name]

    def compose(self, thread, text, *, user="member", files=None, mentions=(), outsiders=False):
        called = [] if thread.direct else [BOT]
        named = [self._account(name) for name in mentions]
        words = [*map(_tag, called), html.escape(text, quote=False), *map(_tag, named)]
        text = " ".join(words)
        attachments = [{"contentType": "text/html", "content": f"<p>{text}</p>"}]
        if thread.direct:
            attachments += [self._file(*file) for file in (files or {}).items()]
        return self._activity(thread, user, outsiders) | {
            "type": "message",
            "text": f"{text}\n",
            "textFormat": "plain",
            "attachments": attachments,
            "entities": [
                *({"type": "mention", "text": _tag(a), "mentioned": a} for a in called + named),
                {"type": "clientInfo", "locale": "en-US", "platform": "Web"},
            ],
        }

    async def deliver(self, message, bot_url=None, *, token=None):
        return (await self._post(message, bot_url, token))[0]

    async def press(self, thread, label, *, user="member", outsiders=False):
        value = next(
            value
            for message in reversed(thread.messages)
            for title, value in message.buttons.items()
            if title.startswith(label)
        )
        action = {"type": "Action.Execute", "verb": "choose", "data": {"choice": value}}
        invoke = {"type": "invoke", "name": "adaptiveCard/action", "value": {"action": action}}
        status, body = await self._post(self._activity(thread, user, outsiders) | invoke)
        assert status == 200
        assert body["statusCode"] == 200
        assert body["type"] == "application/vnd.microsoft.activity.message"
        if body["value"]:
            thread.notices.append(body["value"])

    def application(self):
        app = web.Application(middlewares=[self._faults], client_max_size=2**23)
        activities = "/emea/v3/conversations/{conversation}/activities"
        app.router.add_post(activities, self._connector, name="send")
        app.router.add_put(activities + "/{id}", self._connector, name="update")
        app.router.add_delete(activities + "/{id}", self._connector, name="delete")
        app.router.add_get("/openid/configuration", self.identity.metadata, name="openid")
        app.router.add_get("/openid/keys", self.identity.keys, name="keys")
        app.router.add_post("/{tenant}/oauth2/v2.0/token", self.identity.token, name="token")
        app.router.add_get("/files/{step}/{id}", self._download, name="download")
        return app

    def _account(self, user):
        return {"id": f"29:{self.users.get(user, user)}", "name": user.title()}

    def _activity(self, thread, user, outsiders):
        sender = self._account(user) | {"aadObjectId": self.users.get(user, user)}
        data = {"tenant": {"id": TENANT}}
        if thread.conversation["conversationType"] == "channel":
            channel = {"id": thread.conversation["id"].partition(";")[0]}
            data["channel"] = channel | ({"type": "shared"} if outsiders else {})
        elif outsiders:
            sender["tenantId"] = OTHER_TENANT
        return {
            "id": str(next(self._ids)),
            "channelId": "msteams",
            "serviceUrl": self.service_url,
            "from": sender,
            "recipient": dict(BOT),
            "conversation": dict(thread.conversation),
            "channelData": data,
            "locale": "en-US",
        }

    def _file(self, name, content):
        key = uuid4().hex
        self._files[key] = content
        return {
            "contentType": FILE,
            "name": name,
            "contentUrl": f"{self.url}/files/browser/{key}",
            "content": {"downloadUrl": f"{self.url}/files/link/{key}?{SIGNATURE}", "uniqueId": key},
        }

    async def _post(self, activity, bot_url=None, token=None):
        token = self.identity.usual_token(self.service_url) if token is None else token
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        url = f"{bot_url or self.bot_url}/api/messages"
        async with self._session.post(url, json=activity, headers=headers) as response:
            is_json = response.content_type == "application/json"
            return response.status, await response.json() if is_json else None

    @web.middleware
    async def _faults(self, request, handler):
        name = request.match_info.route.name
        self.calls[name] += 1
        # Read first, so that a delayed call takes effect even if the bot has given up on it.
        await request.read()
        if self.fault and (status := await self.fault(name)):
            return web.Response(status=status, text="<html>No</html>", content_type="text/html")
        return await handler(request)

    async def _download(self, request):
        self.download_headers.append(request.headers)
        step, key = request.match_info["step"], request.match_info["id"]
        is_signed = request.raw_path.endswith(f"?{SIGNATURE}")
        if step == "browser" or not is_signed or "Authorization" in request.headers:
            raise web.HTTPForbidden
        if step == "link":
            return web.Response(status=302, headers={"Location": f"/files/blob/{key}?{SIGNATURE}"})
        return web.Response(body=self._files[key])

    async def _connector(self, request):
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        if token not in self.identity.access_tokens:
            return _error(401, "Unauthorized")
        name, message_id = request.match_info["conversation"], request.match_info.get("id")
        thread = self._threads.get(name)
        if thread is None:
            return _error(404, "ConversationNotFound")
        if self.enforce_rates and (delay := self._throttle.admit(name.partition(";")[0])):
            self.refusals.append((429, "Throttled"))
            return _error(429, "Throttled", {"Retry-After": str(math.ceil(delay))})
        if message_id and message_id not in thread.by_id:
            return _error(404, "ActivityNotFoundInConversation")
        if request.method == "DELETE":
            deleted = thread.by_id.pop(message_id)
            thread.messages[:] = [m for m in thread.messages if m is not deleted]
            return web.Response()
        activity = await request.json()
        if refusal := objection(activity, is_edit=bool(message_id)):
            self.refusals.append(refusal)
            return _error(*refusal)
        body = self._show(thread, activity, message_id)
        return web.json_response(body, status=200 if message_id else 201)

    def _show(self, thread, activity, message_id):
        message_id = message_id or str(next(self._ids))
        text, attachments = activity.get("text"), activity.get("attachments", [])
        if text:
            entities = activity.get("entities", [])
            if message_id not in thread.by_id:
                called = [e["mentioned"]["id"] for e in entities if e["type"] == "mention"]
                pinged = ["channel" if c[:3] == "19:" else c.removeprefix("29:") for c in called]
                thread.by_id[message_id] = TeamsPosted([], pinged=pinged)
                thread.messages.append(thread.by_id[message_id])
            thread.last_written = thread.by_id[message_id]
            thread.last_written.versions.append(text)
            thread.last_written.entities = entities
        for attachment in attachments:
            if attachment["contentType"] == CARD:
                actions = [a for row in attachment["content"]["body"] for a in row["actions"]]
                thread.last_written.buttons = {a["title"]: a["data"]["choice"] for a in actions}
            else:
                thread.images.append(image_in(attachment))
        # Teams splits a message of several parts, and then names none of them.
        return {"id": message_id} if bool(text) + len(attachments) == 1 else {}


def _tag(account):
    return f"<at>{account['name']}</at>"


def _error(status, code, headers=None):
    return web.json_response({"error": {"code": code}}, status=status, headers=headers)


@asynccontextmanager
async def teams_chat():
    async with platform_session() as session:
        chat = TeamsChat(session)
        async with serving(chat.application()) as chat.url:
            yield chat
