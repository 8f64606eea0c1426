"""Lessons on standard input, a model in the file named. Only this module loads scikit-learn."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.special import log_softmax
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from mostrador.deciders.builtin.classifier import Lesson, mended
from mostrador.deciders.builtin.concepts import lexicon, mentions
from mostrador.deciders.builtin.examples import UNSUPPORTED
from mostrador.deciders.builtin.features import Floats, Hashes, features
from mostrador.deciders.builtin.tokens import Speller, sound

Array = NDArray[Any]

OWN_WEIGHT = 3.0
FULL_CLASS = 30
"""A label with fewer lines than this has each of them count for more."""
SAME_SUBJECT, SAME_QUESTION, SAME_MESSAGE = 0.2, 0.4, 0.8
"""Cosine similarities."""
INHERITED = ("answer.", "check_", "lookup_order")
"""Questions only: nothing inherits the lines of a write."""
FOLDS = 3


def train(lessons: list[Lesson], file: Path) -> None:
    vocabulary = _vocabulary(lessons)
    speller = Speller(vocabulary)
    lines = ([mended(word, speller) for word in lesson.words] for lesson in lessons)
    rows = [features(words, mentions(words)) for words in lines]
    matrix, hashes, rarity = _matrix(rows)
    lessons = _adopted(lessons, matrix)
    kept = np.flatnonzero(~_overruled(lessons, matrix))
    matrix, lessons = matrix[kept], [lessons[index] for index in kept]
    topics, classes = np.unique([lesson.topic for lesson in lessons], return_inverse=True)
    weights = np.maximum(FULL_CLASS / np.bincount(classes), 1)[classes] ** 0.5
    weights *= [OWN_WEIGHT if lesson.own else 1 for lesson in lessons]
    model = _fitted(matrix, classes, weights)
    sharpness = _sharpness(matrix, classes, weights)
    labels = {lesson.topic: lesson.label for lesson in lessons}
    unfinished = file.with_name("unfinished.npz")
    np.savez_compressed(
        unfinished,
        hashes=hashes,
        rarity=rarity,
        weights=np.ascontiguousarray(model.coef_.T * sharpness, np.float16),
        bias=model.intercept_ * sharpness,
        labels=[labels[topic] for topic in topics],
        vocabulary=vocabulary,
        common=[word for word, count in _counts(lessons).items() if count > 1],
    )
    unfinished.replace(file)


def _counts(lessons: list[Lesson]) -> Counter[str]:
    return Counter(word for lesson in lessons for word in lesson.words)


def _vocabulary(lessons: list[Lesson]) -> list[str]:
    """Words to mend typos towards, the commonest first. A rare spelling of one is a typo itself."""
    counts = _counts(lessons)
    counts.update(sorted(word for word in lexicon() if word.isalpha()) * 2)
    usual = {sound(word) for word, count in counts.items() if count > 1}
    return [word for word, count in counts.most_common() if count > 1 or sound(word) not in usual]


def _matrix(rows: list[tuple[Hashes, Floats]]) -> tuple[csr_matrix, Hashes, Floats]:
    hashes, columns, counts = np.unique(
        np.concatenate([row for row, _ in rows]), return_inverse=True, return_counts=True
    )
    rarity = (np.log(len(rows) / (counts + 1)) + 1).astype(np.float32)
    values = np.concatenate([weights for _, weights in rows]) * rarity[columns]
    starts = np.cumsum([0, *(len(row) for row, _ in rows)])
    return normalize(csr_matrix((values, columns, starts), dtype=float)), hashes, rarity


def _adopted(lessons: list[Lesson], matrix: csr_matrix) -> list[Lesson]:
    """A business's `track_order` inherits the lines of `lookup_order`, if it has no such tool."""
    usual = [index for index, lesson in enumerate(lessons) if not lesson.own]
    heirs = {}
    for label in sorted({lesson.label for lesson in lessons} - {lessons[i].label for i in usual}):
        own = [index for index, lesson in enumerate(lessons) if lesson.label == label]
        likeness = (matrix[own] @ matrix[usual].T).toarray()
        nearest = [lessons[usual[row.argmax()]] for row in likeness if row.max() > SAME_QUESTION]
        for (topic, reads_as), votes in Counter((n.topic, n.label) for n in nearest).most_common(1):
            is_free = reads_as == UNSUPPORTED != topic and topic.startswith(INHERITED)
            if is_free and votes >= 2 and votes > len(nearest) / 2:
                heirs[topic] = label
    return [one._replace(label=heirs.get(one.topic, one.label)) for one in lessons]


def _overruled(lessons: list[Lesson], matrix: csr_matrix) -> Array:
    """Default lines that give way: a business may well do what the defaults call unsupported."""
    labels = np.array([lesson.label for lesson in lessons])
    own = np.array([lesson.own for lesson in lessons])
    usual = set(labels[~own])
    overruled = np.zeros(len(lessons), bool)
    for label in set(labels[own]):
        likeness = (matrix[~own] @ matrix[own & (labels == label)].T).max(axis=1).toarray().ravel()
        gives_way = (labels[~own] == UNSUPPORTED) & (label not in usual)
        limit = np.where(gives_way, SAME_SUBJECT, SAME_MESSAGE)
        overruled[~own] |= (likeness > limit) & (labels[~own] != label)
    return overruled


def _fitted(matrix: csr_matrix, classes: Array, weights: Array) -> LinearSVC:
    return LinearSVC(C=2.5, tol=0.05, random_state=0).fit(matrix, classes, weights)


def _sharpness(matrix: csr_matrix, classes: Array, weights: Array) -> float:
    """The factor that best turns scores into probabilities, on lines that the model did not see."""
    scores = np.full((len(classes), classes.max() + 1), -1.0)
    for fold in range(FOLDS):
        unseen = np.arange(len(classes)) % FOLDS == fold
        model = _fitted(matrix[~unseen], classes[~unseen], weights[~unseen])
        scores[np.ix_(unseen, model.classes_)] = model.decision_function(matrix[unseen])

    def likelihood(factor: float) -> float:
        return float(log_softmax(scores * factor, axis=1)[np.arange(len(classes)), classes].sum())

    return max((step / 4 for step in range(4, 48)), key=likelihood)


if __name__ == "__main__":
    train([Lesson(*lesson) for lesson in json.load(sys.stdin)], Path(sys.argv[1]))
