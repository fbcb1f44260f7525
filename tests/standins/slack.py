"""A Slack workspace whose people write to the bot, over signed HTTP or Socket Mode."""

import asyncio
import hashlib
import hmac
import html
import json
import time
from collections import Counter
from contextlib import asynccontextmanager, suppress
from urllib.parse import urlencode

from bots.slack.manifest import slack_manifest
from tests.running import eventually
from tests.standins import slack_rules as rules
from tests.standins.chat import Chat
from tests.standins.loopback import platform_session, serving
from tests.standins.slack_api import APP_TOKEN, BOT, BOT_TOKEN, TEAM, SlackApi, SlackThread

SIGNING_SECRET = "signing-secret-for-tests"
SUBSCRIBED = slack_manifest()["settings"]["event_subscriptions"]["bot_events"]


def signed(body, secret=SIGNING_SECRET, age=0):
    timestamp = str(int(time.time() - age))
    digest = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), hashlib.sha256)
    return {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": f"v0={digest.hexdigest()}"}


class SlackChat(SlackApi, Chat):
    def __init__(self, session, socket_mode):
        super().__init__()
        self.users = {"admin": "U0ADMIN", "member": "U0MEMBER", "other": "U0OTHER"}
        self.bot_url = ""
        self._session = session
        self._socket_mode = socket_mode
        self._channels = {}

    @property
    def settings(self):
        transport = (
            {"slack_app_token": APP_TOKEN}
            if self._socket_mode
            else {"slack_signing_secret": SIGNING_SECRET}
        )
        return transport | {
            "slack_bot_token": BOT_TOKEN,
            "slack_api_url": f"{self.url}/api/",
            "slack_admins": self.users["admin"],
        }

    def channel(self, name):
        if name not in self._channels:
            self._channels[name] = self.new_id("C")
        return self._channels[name]

    def thread(self, channel="general", *, direct=False, group=False):
        if group:
            self.group_messages.add(self.channel(channel := self.new_id("mpdm")))
        return SlackThread(self.new_id("D") if direct else self.channel(channel), direct)

    def top_level(self, channel="general"):
        return self.place(self.channel(channel))

    def invitation(self, channel="general", *, outsiders=False):
        """Slack reports it twice: as an event of its own, and as a line in the channel."""
        if outsiders:
            self._connect(self.channel(channel))
        joined = {"user": BOT, "channel": self.channel(channel), "inviter": self.users["admin"]}
        line = {"subtype": "channel_join", "ts": self.new_ts(), "text": f"<@{BOT}> has joined"}
        events = (joined | {"type": "member_joined_channel"}, joined | line | {"type": "message"})
        return [self._envelope(event) for event in events]

    def give_address(self, user, email, *, confirmed=True):
        self.profiles[self.user_id(user)] |= {
            "profile": {"email": email},
            "is_email_confirmed": confirmed,
        }

    async def make_guest(self, user, *, tell=True):
        self.profiles[self.user_id(user)]["is_restricted"] = True
        await self._tell(tell, type="user_change", **self.users_info(self.user_id(user)))

    async def add_guest(self, channel="general", *, tell=True):
        guest, channel = self.new_id("U"), self.channel(channel)
        self.profiles[guest] = {"is_restricted": True, "is_ultra_restricted": True}
        self.members[channel].add(guest)
        await self._tell(tell, type="member_joined_channel", user=guest, channel=channel)

    async def share(self, channel="general", *, tell=True):
        self._connect(channel := self.channel(channel))
        await self._tell(tell, type="channel_shared", channel=channel, connected_team_id="T0AWAY")

    async def make_private(self, channel="general", *, tell=True):
        self.private_channels.add(channel := self.channel(channel))
        line = {"subtype": "channel_convert_to_private", "user": self.users["admin"]}
        await self._tell(tell, type="message", channel=channel, ts=self.new_ts(), **line)

    def _connect(self, channel):
        self.sharing[channel] = {"is_shared": True, "is_ext_shared": True}

    async def _tell(self, tell, **event):
        if tell:
            assert await self.deliver([self._envelope(event)]) == 200

    async def received_files(self, thread, *, user="member"):
        return thread.files

    async def open_home(self, user="member"):
        """Returns the text that the bot then puts on the Home tab."""
        self.homes.pop(user := self.user_id(user), None)
        await self._tell(True, type="app_home_opened", user=user, tab="home")
        return await eventually(lambda: self.homes.get(user))

    async def open_pane(self, user="member"):
        """Returns the prompts that it suggests."""
        chat = self.direct_messages(user)
        chat.prompts = []
        where = {"user": self.user_id(user), "channel": chat.channel, "tab": "messages"}
        await self._tell(True, type="app_home_opened", **where)
        return await eventually(lambda: chat.prompts)

    def direct_messages(self, user="admin"):
        """Where the bot writes to someone unasked."""
        return self.place(f"D{self.user_id(user)}")

    def user_id(self, user):
        return self.users.get(user, user)

    def compose(self, thread, text, *, user="member", files=None, mentions=(), outsiders=False):
        """The events that Slack sends for it: in a channel, `app_mention` and `message`."""
        words = [html.escape(text, quote=False), *(f"<@{self.user_id(m)}>" for m in mentions)]
        text = " ".join(words if thread.direct else [f"<@{BOT}>", *words])
        fields = {}
        if files:
            fields = {"subtype": "file_share", "files": [self.add_file(*f) for f in files.items()]}
        if outsiders:
            user = f"{self.user_id(user)}AWAY"
            self.profiles[user]["team_id"] = fields["user_team"] = "T0AWAY"
        message = self.write(thread, text, user=user, **fields)
        if outsiders:
            message["is_ext_shared_channel"] = True
            self.members[thread.channel].discard(user)
        if thread.direct:
            return [message]
        mention = message["event"] | {"type": "app_mention"}
        for name in ("subtype", "channel_type"):
            mention.pop(name, None)
        return [message | {"event": mention, "event_id": self.new_id("Ev")}, message]

    def write(self, thread, text, *, user="member", **fields):
        """One `message` event, with `text` in Slack's own markup."""
        event = {"type": "message", "user": self.user_id(user), "team": TEAM, "text": text}
        event |= {"ts": self.new_ts(), "channel": thread.channel}
        event["channel_type"] = self.kind(thread.channel)
        self.members[thread.channel].add(event["user"])
        if thread.root:
            event["thread_ts"] = thread.root
        else:
            thread.root = event["ts"]
            self.threads[thread.channel, thread.root] = thread
        thread.history.append(event := event | fields)
        return self._envelope(event)

    def _envelope(self, event):
        sharing = self.sharing.get(event.get("channel"), {})
        return {
            "is_ext_shared_channel": sharing.get("is_ext_shared", False),
            "type": "event_callback",
            "team_id": TEAM,
            "event_id": self.new_id("Ev"),
            "authorizations": [{"team_id": TEAM, "user_id": BOT, "is_bot": True}],
            "event": event,
        }

    def _is_subscribed(self, event):
        """Slack sends an app only what its manifest asks for."""
        kind = rules.SCOPE_OF_KIND.get(event.get("channel_type"))
        return kind is None or f"message.{kind}" in SUBSCRIBED

    async def deliver(self, message, bot_url=None):
        message = [envelope for envelope in message if self._is_subscribed(envelope["event"])]
        sent = await asyncio.gather(
            *(self.request("events_api", event, bot_url) for event in message),
            return_exceptions=True,
        )
        for result in sent:
            if isinstance(result, BaseException):
                raise result
        return max((status for status, _ in sent), default=200)

    async def press(self, thread, label, *, user="member", team=TEAM):
        message, button = next(
            (message, button)
            for message in reversed(thread.history)
            for button in rules.buttons(message.get("blocks", ()))
            if button["text"]["text"].startswith(label)
        )

        def effects():
            return len(thread.notices), len(thread.history), thread.history[-1]["ts"]

        before = effects()
        where = {"channel": {"id": thread.channel}, "message": message, "actions": [button]}
        await self.interact("block_actions", user, team, **where)
        # A press ends in a notice or in a new turn, which may have to wait for a worker.
        with suppress(TimeoutError):
            async with asyncio.timeout(10):
                while effects() == before:
                    await asyncio.sleep(0.01)

    async def command(self, text="", *, user="admin", channel="general"):
        """Type /mydata-ingest. Returns the notice that it brings, or None for a dialog."""
        places = (self.top_level(channel), self.direct_messages(user))

        def shown():
            return [*places[0].notices, *(message.text for message in places[1].messages)]

        before, dialogs = Counter(shown()), len(self.views)
        form = {"command": "/mydata-ingest", "text": text, "team_id": TEAM}
        form |= {"user_id": self.user_id(user), "channel_id": self.channel(channel)}
        assert (await self.request("slash_commands", form | self._trigger()))[0] == 200
        await eventually(lambda: Counter(shown()) - before or self.views[dialogs:])
        return next(iter(Counter(shown()) - before), None)

    async def submit(self, view, files, *, user="admin", **typed):
        """Fill in a dialog. Returns the mistakes that it then shows, by field."""
        values = {}
        for block in (block for block in view["blocks"] if block["type"] == "input"):
            element = block["element"]
            value = {"value": typed.pop(block["block_id"], element.get("initial_value"))}
            if element["type"] == "file_input":
                value = {"files": [self.add_file(*file) for file in files.items()]}
            values[block["block_id"]] = {element["action_id"]: value}
        assert not typed
        reply = await self.interact(
            "view_submission", user, view=view | {"state": {"values": values}}
        )
        return reply.get("errors", {})

    async def shortcut(self, message, *, user="admin"):
        event = message["event"]
        where = {"channel": {"id": event["channel"]}, "message": event, "message_ts": event["ts"]}
        await self.interact("message_action", user, callback_id="ingest_pdf", **where)

    async def interact(self, kind, user, team=TEAM, **fields):
        who = {"user": {"id": self.user_id(user), "team_id": team}, "team": {"id": TEAM}}
        status, reply = await self.request(
            "interactive", {"type": kind, **who, **self._trigger(), **fields}
        )
        assert status == 200
        return reply

    async def request(self, kind, payload, bot_url=None):
        """Returns the status and the body of the acknowledgement."""
        if self._socket_mode:
            envelope = self.new_id("envelope")
            await self.sockets[-1].send_json(
                {"type": kind, "envelope_id": envelope, "payload": payload}
            )
            return 200, await asyncio.wait_for(self.acknowledgements[envelope], 10) or {}
        body, content_type = json.dumps(payload), "application/json"
        if kind != "events_api":
            body = urlencode({"payload": body} if kind == "interactive" else payload)
            content_type = "application/x-www-form-urlencoded"
        async with self._session.post(
            f"{bot_url or self.bot_url}/slack/events",
            data=body,
            headers=signed(body) | {"Content-Type": content_type},
        ) as response:
            text = await response.text()
            return response.status, json.loads(text) if text.startswith("{") else {"text": text}

    def _trigger(self):
        self.triggers[trigger := self.new_id("trigger")] = time.monotonic()
        return {"trigger_id": trigger}


@asynccontextmanager
async def slack_chat(*, socket_mode=False):
    async with platform_session() as session:
        chat = SlackChat(session, socket_mode)
        async with serving(chat.application()) as chat.url:
            yield chat


def failing(name, status=500, times=1):
    """A `fault` or an `after_call` for the first few calls of one method."""
    statuses = [status] * times

    async def fault(call):
        return statuses.pop() if call == name and statuses else None

    return fault
