"""Slack's Web API and its response URLs. Steps: "chat.postMessage", "auth.test", "/actions/"."""

from tests.standins.serving import HttpStandin, Response

TOKEN = "xoxb-test"
SIGNING_SECRET = "slack-signing-secret"


def error(code):
    if code == "ratelimited":
        return Response({"ok": False, "error": code}, 429, {"Retry-After": "1"})
    return Response({"ok": False, "error": code})


class SlackApi(HttpStandin):
    def __init__(self):
        super().__init__()
        self.messages = []
        """The body of each accepted chat.postMessage."""
        self.responses = []
        """The body of each post to `response_url`."""

    @property
    def variables(self):
        return {
            "MOSTRADOR_SLACK_API_URL": f"{self.url}/api/",
            "MOSTRADOR_SLACK_BOT_TOKEN": TOKEN,
            "MOSTRADOR_SLACK_SIGNING_SECRET": SIGNING_SECRET,
        }

    @property
    def response_url(self):
        return f"{self.url}/actions/T1/1/secret"

    def answer(self, request):
        if request.path.startswith("/actions/"):
            self.responses.append(request.json)
            return Response({"ok": True})
        if request.bearer != TOKEN:
            return error("invalid_auth")
        match request.path:
            case "/api/auth.test":
                return Response({"ok": True, "team": "Example", "user": "mostrador"})
            case "/api/chat.postMessage":
                return self._post(request.json)
        return error("unknown_method")

    def _post(self, message):
        blocks = message.get("blocks", [])
        if len(blocks) > 50 or not all(map(_fits, blocks)):
            return error("invalid_blocks")
        self.messages.append(message)
        ts = f"1700000000.{len(self.messages):06}"
        return Response({"ok": True, "channel": message["channel"], "ts": ts})


def _fits(block):
    if block["type"] == "section":
        return 0 < len(block["text"]["text"]) <= 3000
    buttons = block["elements"]
    return 0 < len({button["action_id"] for button in buttons}) == len(buttons) <= 25 and all(
        0 < len(button["text"]["text"]) <= 75 and len(button["value"]) <= 2000 for button in buttons
    )
