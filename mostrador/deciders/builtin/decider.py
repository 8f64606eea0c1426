"""First version: key words only."""

import re
from pathlib import Path

from mostrador.domain.base import Facts
from mostrador.domain.business import Business
from mostrador.domain.decisions import Decision, Situation
from mostrador.domain.text import fold

CUES = {
    "hand_off": "persona|humano|reembolso|human|refund",
    "create_replacement_request": "reemplaz|cambi|otr[oa]|replace",
    "cancel_order": r"cancel.*(pedido|order|\d)",
    "file_complaint": "frio|tardo|cold",
    "check_hours": "hora|abren|open",
    "check_menu": "tienen|menu",
    "place_order": r"\d+ \w+",
    "lookup_order": r"pedido|order|\d{3}",
}


class BuiltIn:
    def __init__(self, cache: Path) -> None:
        self._cache = cache

    def prepare(self, business: Business) -> None:
        pass

    def read(self, situation: Situation) -> Decision:
        text = fold(situation.now.text)
        if situation.earlier and any(r.tool == "ask" for r in situation.earlier[-1].receipts):
            text += " " + fold(situation.earlier[-1].text)
        found = (t for t, cue in CUES.items() if t in situation.tools and re.search(cue, text))
        tool = next(found, "answer")
        arguments: Facts = {"topic": "greeting" if re.search("hola|hello", text) else "unsupported"}
        if number := re.search(r"\d{3,}", text):
            arguments["order_id"] = number[0]
        elif "order_id" in situation.tools[tool].arguments.model_fields:
            tool, arguments = "ask", {"what": "order_id"}
        if restaurant := situation.business.restaurant:
            names = {fold(a): k for k, dish in restaurant.menu.items() for a in dish.aliases}
            names |= {k: group.default for k, group in restaurant.groups.items() if group.default}
            lines = re.findall(rf"(\d+)?\D*?({'|'.join(names)})", text)
            arguments["items"] = [{"item": names[n], "quantity": q or 1} for q, n in lines]
            arguments["item"] = names[lines[0][1]] if lines else None
            arguments["kind"] = "cold_food" if "frio" in text else "late_delivery"
            arguments["also"] = ["late_delivery"] if "frio" in text and "tardo" in text else None
            arguments["day"] = "sunday" if "domingo" in text else None
            if tool == "place_order" and not lines:
                tool, arguments = "ask", {"what": "items"}
        return Decision([situation.tools[tool].checked(arguments)], "built-in", done=True)
