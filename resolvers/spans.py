"""From the detector's distributions to mentions."""

from typing import NamedTuple

import torch

from encoders.windows import Window
from resolvers import tags
from resolvers.detection import MentionScores
from resolvers.text import Place

# A span of the best tags needs only a plausible head. Any other word must be a likely head by itself.
TAGGED_THRESHOLD = 0.25
UNTAGGED_THRESHOLD = 0.5


class Candidate(NamedTuple):
    place: Place
    probability: float
    is_spare: bool = False


def mention_probabilities(scores: MentionScores) -> MentionScores:
    return MentionScores(
        scores.tags.softmax(-1), scores.is_head.sigmoid(), scores.starts.softmax(-1), scores.ends.softmax(-1)
    )


def find_mentions(probabilities: MentionScores, window: Window, spare_threshold: float = 1.0) -> list[Candidate]:
    """The mentions among the window's own words, and spare candidates down to the given probability."""
    tag_scores, head_scores, starts, ends = (torch.log(p.detach() + 1e-12).cpu().numpy() for p in probabilities)
    is_head = probabilities.is_head.tolist()
    first = window.words.start
    found: dict[tuple[int, int], Candidate] = {}

    def propose(start: int, end: int, head: int, threshold: float) -> None:
        if is_head[head] >= min(threshold, spare_threshold):
            place = Place(first + start, first + end, first + head)
            found.setdefault((start, end), Candidate(place, is_head[head], is_head[head] < threshold))

    for start, end in tags.decode(tag_scores, [segment.stop - 1 - first for segment in window.segments]):
        inside = slice(start, end + 1)
        head = start + int((head_scores[inside] + starts[inside, start] + ends[inside, end]).argmax())
        propose(start, end, head, TAGGED_THRESHOLD)
    tagged_heads = {candidate.place.head - first for candidate in found.values()}
    best_starts, best_ends = starts.argmax(1).tolist(), ends.argmax(1).tolist()
    for head in sorted(set(range(len(is_head))) - tagged_heads, key=lambda head: -is_head[head]):
        propose(best_starts[head], best_ends[head], head, UNTAGGED_THRESHOLD)
    return list(found.values())
