"""A business's own HTTP API, which trusts whoever has its key."""

from tests.standins.serving import HttpStandin, Response

KEY = "api-key-7f3c91"


class ShopApi(HttpStandin):
    def __init__(self, records=None):
        super().__init__()
        self.records = records or {}
        """What a GET of each path gives."""
        self.writes = []
        """The requests that it acted on."""
        self.created = {}
        """Added to the id in the answer to a write."""
        self.honours_keys = False
        self._answers = {}

    def answer(self, request):
        if request.method == "HEAD":
            return Response(b"", 404)
        if request.bearer != KEY:
            return Response({"error": f"bad key {request.bearer}"}, 401)
        if request.method == "GET":
            found = self.records.get(request.path)
            return Response({"error": "not found"}, 404) if found is None else Response(found)
        key = request.headers.get("idempotency-key")
        if not (self.honours_keys and key in self._answers):
            self.writes.append(request)
            self._answers[key] = Response({"id": 700 + len(self.writes)} | self.created, 201)
        return self._answers[key]
