"""A message as a row of words, whatever its accents, case and chat spellings."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from mostrador.domain.text import fold

NUMBER, ORDER_ID, DISH = "{number}", "{order}", "{dish}"
STOPS = frozenset(".!?¿;\n")
PAUSES = STOPS | frozenset(",:")

JOINS = frozenset({"y", "and", "pero", "but", "tambien", "ademas", "also", "plus", "aparte"})


class Token(NamedTuple):
    word: str
    start: int
    end: int
    value: str = ""
    """What a number, an order id or a dish stands for."""
    group: str = ""
    """A dish's group on the menu."""


Tokens = Sequence[Token]

_TOKEN = re.compile(
    r"\d+(?:[.,:/]\d+)+|(?=[\w-]{0,40}\d)[^\W_]+(?:[-_][^\W_]+)*|[^\W_]+(?:['’][^\W_]+)?"
    r"|[.,;:!?¿\n#$+%]|[\U0001f300-\U0001faff]"
)
_GLUED = re.compile(r"(pedido|orden|order|num|no|x)(\d+)|(\d{1,2})(x|[a-z]{4,}|de)")
_SPELLED_OUT = """q=que k=que ke=que qe=que xq=por_que pq=por_que porq=por_que xk=por_que d=de
    pa=para tmb=tambien tb=tambien dnd=donde cdo=cuando qro=quiero kiero=quiero ta=esta
    porfa=por_favor porfis=por_favor porfavor=por_favor xfa=por_favor xfavor=por_favor
    grax=gracias grs=gracias wenas=buenas bn=bien nro=numero num=numero ps=pues nomas=nada_mas
    pls=please plz=please u=you ur=your r=are thx=thanks ty=thanks im=i_am ive=i_have
    id=i_would ill=i_will dont=do_not doesnt=does_not didnt=did_not isnt=is_not wasnt=was_not
    arent=are_not werent=were_not hasnt=has_not havent=have_not wont=will_not cant=can_not
    cannot=can_not couldnt=could_not wouldnt=would_not aint=is_not its=it_is thats=that_is
    whats=what_is wheres=where_is hows=how_is whens=when_is theres=there_is lemme=let_me
    yall=you
    howre=how_are howve=how_have youve=you_have weve=we_have youre=you_are theyre=they_are"""
_SHORT_FORMS = {
    short: long.split("_") for short, long in (pair.split("=") for pair in _SPELLED_OUT.split())
}
_SOUNDS = {"ch": "C", "sh": "C", "ph": "f", "ll": "y", "qu": "k", "ce": "se", "ci": "si"}
_SOUNDS |= {"ge": "je", "gi": "ji", "c": "k", "q": "k", "z": "s", "v": "b", "h": "", "w": "u"}
_SOUND = re.compile("|".join(_SOUNDS))


def tokenize(text: str, most: int | None = None) -> list[Token]:
    tokens: list[Token] = []
    for match in islice(_TOKEN.finditer(fold(text)), most):
        word = re.sub(r"([a-z])\1\1+", r"\1", match[0].replace("'", "").replace("’", ""))
        glued = _GLUED.fullmatch(word)
        parts = filter(None, glued.groups()) if glued else _SHORT_FORMS.get(word, [word])
        if not (word in PAUSES and tokens and tokens[-1].word == word):
            tokens += [Token(part, *match.span()) for part in parts]
    return tokens


def vocabulary(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


def words_of(tokens: Tokens) -> list[str]:
    return [token.word for token in tokens]


def joined(tokens: Tokens) -> str:
    return " ".join(words_of(tokens))


def word_at(tokens: Tokens, index: int) -> str:
    return tokens[index].word if 0 <= index < len(tokens) else ""


def written(tokens: Tokens, text: str) -> str:
    """The customer's own spelling of these tokens."""
    return text[tokens[0].start : tokens[-1].end] if tokens else ""


@lru_cache(maxsize=2048)
def sound(word: str) -> str:
    """One spelling for words that sound alike in Spanish: `yego` and `llego`."""
    return re.sub(r"(.)\1+", r"\1", _SOUND.sub(lambda match: _SOUNDS[match[0]], word))


class Speller:
    """Mends a word that is unknown, and that sounds like a known one or is one slip from it."""

    def __init__(self, known: Iterable[str]) -> None:
        """`known` has the likeliest words first."""
        self._known: set[str] = set()
        self._by_initial: dict[str, dict[str, str]] = {}
        for word in known:
            self._known.add(word)
            alike = self._by_initial.setdefault(sound(word)[:1], {})
            alike.setdefault(sound(word), word)
            alike.setdefault(word, word)

    def mend(self, word: str) -> str:
        if word in self._known or len(word) < 3 or not word.isalpha():
            return word
        heard = sound(word)
        alike = self._by_initial.get(heard[:1], {})
        if heard in alike or len(heard) < 5:
            return alike.get(heard, word)
        for spelling in dict.fromkeys([word, heard]):
            near = process.extractOne(spelling, alike.keys(), scorer=OSA.distance, score_cutoff=1)
            if near:
                return alike[near[0]]
        return word
