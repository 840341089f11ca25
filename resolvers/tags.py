"""Mention spans as one tag a word: operations on a stack of open mentions (Straka 2023).

A word first pushes each mention that starts at it, then pops each that ends at it. POP(i) closes the i-th mention from
the top, so spans may cross as well as nest.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MAX_DEPTH = 10
NO_LABEL = -100


class Tag(NamedTuple):
    pushes: int
    pops: tuple[int, ...]


# One fixed set serves every corpus, so that any two models can be averaged. Stored weights depend on its order.
_POPS = [pops for count in range(4) for pops in product((1, 2), repeat=count)]
_POPS += [(3,), (1, 3), *((1,) * count for count in (4, 5, 6))]
TAGS = [Tag(pushes, pops) for pushes in range(5) for pops in _POPS]
_INDEX = {tag: index for index, tag in enumerate(TAGS)}


def encode(spans: Iterable[tuple[int, int]], length: int) -> list[int]:
    """Each word's tag for spans (first word, last word), or NO_LABEL where none in TAGS will do."""
    ends_by_start = defaultdict(list)
    for start, end in sorted(set(spans), reverse=True):
        ends_by_start[start].append(end)
    stack: list[int] = []
    tags = []
    for word in range(length):
        stack += ends_by_start[word]
        pops = []
        for position in reversed(range(len(stack))):
            if stack[position] == word:
                pops.append(len(stack) - position)
                del stack[position]
        tags.append(_INDEX.get(Tag(len(ends_by_start[word]), tuple(pops)), NO_LABEL))
    return tags


def _depths_before() -> NDArray[np.intp]:
    """[depth after, tag] -> the depth before, or MAX_DEPTH + 1 where the tag cannot lead there."""
    before = np.full((MAX_DEPTH + 1, len(TAGS)), MAX_DEPTH + 1)
    for depth, (index, tag) in product(range(MAX_DEPTH + 1), enumerate(TAGS)):
        height = depth + tag.pushes
        if height - len(tag.pops) <= MAX_DEPTH and all(pop <= height - done for done, pop in enumerate(tag.pops)):
            before[height - len(tag.pops), index] = depth
    return before


_BEFORE = _depths_before()


def decode(log_probabilities: NDArray[np.float32], last_words: Sequence[int]) -> list[tuple[int, int]]:
    """The spans of the best tags [word, tag] that leave the stack empty after each of the `last_words`."""
    closing = set(last_words)
    best = np.full(MAX_DEPTH + 2, -np.inf)
    best[0] = 0
    choices = []
    for word, scores in enumerate(log_probabilities):
        paths = best[_BEFORE] + scores
        choices.append(paths.argmax(axis=1))
        best[:-1] = paths.max(axis=1)
        if word in closing:
            best[1:] = -np.inf

    depth, tags = 0, []
    for choice in reversed(choices):
        tags.append(TAGS[choice[depth]])
        depth = _BEFORE[depth, choice[depth]]

    stack: list[int] = []
    spans = set()
    for word, tag in enumerate(reversed(tags)):
        stack += [word] * tag.pushes
        spans.update([(stack.pop(-pop), word) for pop in tag.pops])
    return sorted(spans)
