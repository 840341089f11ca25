"""The training objective for one window. Losses are sums, so that a short window counts for less."""

from dataclasses import dataclass, field
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from resolvers import tags
from resolvers.features import MentionTable
from resolvers.inventories import ZEROS_PER_WORD
from resolvers.labels import LabelledMention, Labels
from resolvers.layers import IMPOSSIBLE
from resolvers.linking import rows_to_remember
from resolvers.model import Model
from resolvers.spans import find_mentions, mention_probabilities
from resolvers.tags import NO_LABEL
from resolvers.text import Passage

# Weights of the tasks, beside 1 for a mention's antecedent.
_TAGS = 0.4
_HEADS = 0.5
_BOUNDARIES = 0.25
_TYPES = 0.15
_ZEROS = 1.0
_SYNTAX = 0.08
_EVERY_ANTECEDENT = 0.25


@dataclass(slots=True)
class Memory:
    """The labelled mentions of a document's earlier windows."""

    table: MentionTable | None = None
    mentions: list[LabelledMention] = field(default_factory=list)


def syntax_loss(model: Model, passage: Passage, labels: list[tuple[int, int, int]]) -> Tensor:
    words = passage.window.words
    classes, relations, governors = torch.tensor(labels[words.start : words.stop], device=model.device).T
    scores = model.syntax(passage.vectors, passage.window)
    return _SYNTAX * (
        _summed(scores.classes, classes)
        + _summed(scores.relations, relations)
        + _pointer_loss(scores.governors, governors - words.start)
    )


def coreference_loss(model: Model, passage: Passage, labels: Labels, memory: Memory) -> Tensor:
    """Also adds the window's mentions to `memory`."""
    words = passage.window.words
    mentions = [m for m in labels.mentions if m.place.start in words and m.place.end in words]
    mentions = sorted(mentions + _likely_singletons(model, passage, labels, mentions), key=lambda m: m.place.order)
    loss = _mention_loss(model, passage, labels, [mention for mention in mentions if not mention.place.slot])
    if model.config.schemes[labels.scheme].zeros:
        loss = loss + _ZEROS * _zero_loss(model, passage, labels)
    if linkable := [mention for mention in mentions if mention.confidence > 0]:
        loss = loss + _link_loss(model, passage, labels.scheme, linkable, memory)
    return loss


def _likely_singletons(
    model: Model, passage: Passage, labels: Labels, labelled: list[LabelledMention]
) -> list[LabelledMention]:
    """A corpus without singletons does not deny them: the model's own belief in them stands in for labels."""
    if labels.singletons_from is None:
        return []
    with torch.no_grad():
        scores = model.mentions(passage.vectors, passage.window, model.scheme_index(labels.singletons_from))
    taken = {mention.place.head for mention in labelled if not mention.place.slot}
    spans = {mention.place.order for mention in labelled}
    return [
        LabelledMention(place, entity=-1 - place.head)
        for place, probability, _ in find_mentions(mention_probabilities(scores), passage.window)
        if probability > 0.5 and labels.known[place.head] and place.head not in taken and place.order not in spans
    ]


def _mention_loss(model: Model, passage: Passage, labels: Labels, mentions: list[LabelledMention]) -> Tensor:
    words = passage.window.words
    scores = model.mentions(passage.vectors, passage.window, model.scheme_index(labels.scheme))
    known = torch.tensor(labels.known[words.start : words.stop], device=model.device)
    places = torch.tensor([m.place[:3] for m in mentions], dtype=torch.long, device=model.device).view(-1, 3)
    starts, ends, heads = (places - words.start).T
    gold_tags = tags.encode(zip(starts.tolist(), ends.tolist(), strict=True), len(words))
    loss = _TAGS * _summed(scores.tags, torch.tensor(gold_tags, device=model.device).masked_fill(~known, NO_LABEL))
    if not labels.has_heads:
        heads = _likeliest_heads(scores.is_head, starts, ends)
    is_head = torch.zeros_like(scores.is_head).index_fill(0, heads, 1)
    return (
        loss
        + _HEADS * binary_cross_entropy_with_logits(scores.is_head, is_head, known.float(), reduction="sum")
        + _BOUNDARIES * (_pointer_loss(scores.starts[heads], starts) + _pointer_loss(scores.ends[heads], ends))
    )


def _likeliest_heads(is_head: Tensor, starts: Tensor, ends: Tensor) -> Tensor:  # [word], [mention] -> [mention]
    """For a corpus that names no heads: the best word of each span, outside the mentions within it if possible."""
    word = torch.arange(len(is_head), device=is_head.device)
    inside = (starts[:, None] <= word) & (word <= ends[:, None])
    contains = (starts[:, None] <= starts) & (ends <= ends[:, None])
    depth = contains.float() @ inside.float()
    return (is_head.detach().sigmoid() - depth).masked_fill(~inside, IMPOSSIBLE).argmax(1)


class ZeroTargets(NamedTuple):  # each [word, slot]
    exists: Tensor
    known: Tensor
    offsets: Tensor
    relations: Tensor


def zero_targets(labels: Labels, words: range, device: torch.device) -> ZeroTargets:
    gold = torch.full((len(words), ZEROS_PER_WORD, 2), NO_LABEL)
    for place, zero in labels.zeros.items():
        if place.head in words:
            gold[place.head - words.start, place.slot - 1] = torch.tensor(zero)
    offsets, relations = gold.to(device).unbind(-1)
    exists = offsets != NO_LABEL
    known = exists | torch.tensor(labels.zeros_known[words.start : words.stop], device=device)[:, None]
    return ZeroTargets(exists, known, offsets, relations)


def _zero_loss(model: Model, passage: Passage, labels: Labels) -> Tensor:
    scores = model.zeros(passage.vectors, model.scheme_index(labels.scheme))
    exists, known, offsets, relations = zero_targets(labels, passage.window.words, model.device)
    return binary_cross_entropy_with_logits(scores.exists, exists.float(), known.float(), reduction="sum") + 0.3 * (
        _summed(scores.offsets.flatten(0, 1), offsets.flatten())
        + _summed(scores.relations.flatten(0, 1), relations.flatten())
    )


def _link_loss(model: Model, passage: Passage, scheme: str, mentions: list[LabelledMention], memory: Memory) -> Tensor:
    table = MentionTable.of(passage, [mention.place for mention in mentions])
    if memory.table is not None:
        table = memory.table + table
    everyone, count = memory.mentions + mentions, len(mentions)
    scores, type_scores = model.linker(table, count, model.scheme_index(scheme))

    entities = torch.tensor([mention.entity for mention in everyone], device=model.device)
    row = torch.arange(len(everyone), device=model.device)
    earlier = (entities[-count:, None] == entities) & (row < row[-count:, None])
    right = torch.where(earlier.any(1, keepdim=True), earlier, row == row[-count:, None])
    log_probabilities = scores.log_softmax(1)
    # Any earlier mention of the entity is right; CorPipe's pull towards all of them makes the signal denser.
    some = log_probabilities.masked_fill(~right, IMPOSSIBLE).logsumexp(1)
    every = (log_probabilities * right).sum(1) / right.sum(1)
    confidences = torch.tensor([mention.confidence for mention in mentions], device=model.device)
    types = torch.tensor([mention.entity_type for mention in mentions], device=model.device)

    kept = rows_to_remember([mention.entity for mention in everyone])
    memory.table, memory.mentions = table.detached()[kept], [everyone[index] for index in kept]
    return -(confidences * (some + _EVERY_ANTECEDENT * every)).sum() + _TYPES * _summed(type_scores, types)


def _summed(scores: Tensor, labels: Tensor) -> Tensor:  # [item, class], [item]
    return cross_entropy(scores, labels, ignore_index=NO_LABEL, reduction="sum")


def _pointer_loss(scores: Tensor, targets: Tensor) -> Tensor:  # [item, word], [item]
    """A target out of reach, in another piece of an overlong sentence, teaches nothing."""
    within = targets.clamp(0, scores.shape[1] - 1)
    reachable = (within == targets) & (scores.gather(1, within[:, None])[:, 0] > IMPOSSIBLE)
    return _summed(scores, targets.masked_fill(~reachable, NO_LABEL))
