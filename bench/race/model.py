"""The scripted model that every contestant talks to, over OpenAI's Chat Completions."""

import asyncio
import json
import re
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from uuid import uuid4

from aiohttp import web
from aiohttp.typedefs import Handler

from mostrador.cli.stack.ports import LOOPBACK
from mostrador.domain.base import Facts

LOOKUP, CREATE, NOTIFY = "lookup_order", "create_replacement_request", "notify_support_team"


@asynccontextmanager
async def served(path: str, handler: Handler) -> AsyncIterator[str]:
    """The address of a server that takes POSTs at this one path."""
    app = web.Application()
    app.router.add_post(path, handler)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.TCPSite(runner, LOOPBACK, 0).start()
        yield f"http://{LOOPBACK}:{runner.addresses[0][1]}"
    finally:
        await runner.cleanup()


@dataclass
class ScriptedModel:
    always_looks_up: bool
    url: str = ""
    delay_ms: int = 0
    prompts: defaultdict[int, list[int]] = field(default_factory=lambda: defaultdict(list))
    """For each order, the characters of messages and tools in each call about it."""

    @asynccontextmanager
    async def serving(self) -> AsyncIterator[None]:
        async with served("/v1/chat/completions", self._complete) as url:
            self.url = f"{url}/v1"
            yield

    async def _complete(self, request: web.Request) -> web.Response:
        body = await request.json()
        messages, tools = body["messages"], body["tools"]
        size = len(_compact(messages)) + len(_compact(tools))
        self.prompts[_order_in(messages)].append(size)
        message = next_message(messages, tools, always_looks_up=self.always_looks_up)
        await asyncio.sleep(self.delay_ms / 1000)
        finish, tokens = "tool_calls" if "tool_calls" in message else "stop", size // 4
        usage = {"prompt_tokens": tokens, "completion_tokens": 40, "total_tokens": tokens + 40}
        return web.json_response(
            {
                "id": f"chatcmpl-{uuid4().hex}",
                "object": "chat.completion",
                "created": 0,
                "model": body["model"],
                "choices": [{"index": 0, "message": message, "finish_reason": finish}],
                "usage": usage,
            }
        )


def next_message(messages: list[Facts], tools: list[Facts], *, always_looks_up: bool) -> Facts:
    """The shortest way that the tools allow. It cannot tell who is asking."""
    schemas = {tool["function"]["name"]: tool["function"]["parameters"] for tool in tools}
    # Where the mail is the model's job, each call needs the result of the one before.
    plan = [LOOKUP, CREATE, NOTIFY] if NOTIFY in schemas or always_looks_up else [CREATE]
    plan = [name for name in plan if name in schemas]
    results = [_text(message) for message in messages if message["role"] == "tool"]
    order_id, request_id = _order_in(messages), _last("request_id", results)
    verdict = "aprobada" if _last("decision", results) == "approved" else "rechazada"
    outcome = f"{request_id} del pedido #{order_id} quedó {verdict}. {_last('reason', results)}"
    if len(results) >= len(plan):
        return {"role": "assistant", "content": f"Tu solicitud {outcome} Ya avisé al equipo."}
    name = plan[len(results)]
    known = {
        "order_id": order_id,
        "reason": "El producto llegó dañado.",
        "request_id": request_id,
        "summary": f"El cliente reportó un producto dañado. La solicitud {outcome}",
        "done": name == plan[-1],
    }
    arguments = {
        key: str(known[key]) if wanted.get("type") == "string" else known[key]
        for key, wanted in schemas[name]["properties"].items()
        if key in known
    }
    function = {"name": name, "arguments": _compact(arguments)}
    call = {"id": f"call_{uuid4().hex[:24]}", "type": "function", "function": function}
    return {"role": "assistant", "content": None, "tool_calls": [call]}


def _order_in(messages: list[Facts]) -> int:
    said = next(_text(message) for message in messages if message["role"] == "user")
    return int(re.findall(r"#(\d+)", said)[0])


def _text(message: Facts) -> str:
    content = message["content"]
    return content if isinstance(content, str) else "".join(part["text"] for part in content)


def _last(name: str, results: list[str]) -> str:
    """A field of the tool results, whichever list or object the agent wrapped them in."""
    found = re.findall(rf'"{name}":\s*("(?:[^"\\]|\\.)*"|\d+)', "\n".join(results))
    return str(json.loads(found[-1])) if found else ""


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
