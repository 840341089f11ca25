"""The classic floor: mentions whose heads have the same form are one entity."""

from corpora import Document, without_coreference
from corpora.annotation import Draft, Span, annotate, place_of, ready_to_write

SAME_HEAD = "same-head"


def cluster_by_head(document: Document) -> Document:
    """The document's mentions, regrouped. A zero has no form, and is left out."""
    names: dict[str, str] = {}
    places = [place_of(mention, document) for entity in document.entities for mention in entity.mentions]
    drafts = []
    for span in sorted(place for place in places if isinstance(place, Span)):
        form = document.sentences[span.sentence].words[span.head].form.casefold()
        drafts.append(Draft(span, names.setdefault(form, f"e{len(names) + 1}")))
    return ready_to_write(annotate(without_coreference(document, keep_empty_nodes=True), drafts)[0])
