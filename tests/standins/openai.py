"""A scripted Chat Completions server that refuses what OpenAI documents as refused."""

import inspect
import json

from tests.standins.serving import HttpStandin, Response


def call(tool, **arguments):
    return raw_call(tool, json.dumps(arguments))


def raw_call(tool, arguments):
    return {"id": "call_1", "type": "function", "function": {"name": tool, "arguments": arguments}}


def error(status, message, *, kind="invalid_request_error", code=None, headers=None):
    body = {"error": {"message": message, "type": kind, "code": code, "param": None}}
    return Response(body, status, headers or {})


def completion(move, finish_reason=None):
    """A move is plain text, one call, or a list of calls."""
    if isinstance(move, str):
        message = {"role": "assistant", "content": move}
    else:
        calls = move if isinstance(move, list) else [move]
        message = {"role": "assistant", "content": None, "tool_calls": calls}
    reason = finish_reason or ("stop" if isinstance(move, str) else "tool_calls")
    choices = [{"index": 0, "message": message, "finish_reason": reason}]
    return Response(
        {"object": "chat.completion", "choices": choices, "usage": {"total_tokens": 500}}
    )


class OpenAI(HttpStandin):
    """Plays the moves given to `will`, then `otherwise`. A move may be a function of the body."""

    def __init__(self):
        super().__init__()
        self.moves = []
        self.otherwise = "Listo."
        self.refused = []

    @property
    def variables(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": "sk-standin"}

    @property
    def bodies(self):
        return [request.json for request in self.requests]

    def will(self, *moves):
        self.moves += moves

    async def answer(self, request):
        if request.bearer != "sk-standin":
            return error(401, "Incorrect API key provided", code="invalid_api_key")
        if fault := _fault_in(request.json):
            self.refused.append(fault)
            return error(400, fault)
        move = self.moves.pop(0) if self.moves else self.otherwise
        if callable(move):
            move = move(request.json)
            move = await move if inspect.isawaitable(move) else move
        return move if isinstance(move, Response) else completion(move)


def _fault_in(body):
    if body["model"].startswith("gpt-6"):
        if body.get("reasoning_effort") != "none":
            return "Function tools with reasoning_effort are not supported in chat completions"
        if unsupported := {"max_tokens", "temperature", "top_p", "n", "stop"} & body.keys():
            return f"Unsupported parameter: {unsupported.pop()}"
    unanswered = set()
    for message in body["messages"]:
        if message["role"] == "tool":
            if message["tool_call_id"] not in unanswered:
                return "A tool message must answer a preceding message with tool_calls"
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            break
        unanswered |= {made["id"] for made in message.get("tool_calls", ())}
    return "Each tool_call_id must be followed by its tool message" if unanswered else None
