"""The errors of a document against its key, with mentions matched as the scorer matches them."""

from dataclasses import dataclass

from corpora import Document
from scoring import match_mentions
from workflows.report.columns import Column, Remark, Span, entity_ids, pair_entities, span

FAULTS = {
    "missed": "only in the key",
    "extra": "not in the key",
    "mislinked": "in another entity than in the key",
}


@dataclass(frozen=True)
class KeyPairing:
    key: Column
    response_remarks: dict[Span, Remark]


def pair_with_key(key: Document, response: Document, *, match: str, singletons: bool) -> KeyPairing:
    counterparts = {
        span(wanted): span(given) for wanted, given in match_mentions(key, response, match=match, singletons=singletons)
    }
    key_remarks = _if_unmatched(key, Remark(FAULTS["missed"], "missed"), singletons)
    response_remarks = _if_unmatched(response, Remark(FAULTS["extra"], "extra"), singletons)
    partners = pair_entities(key, response, counterparts)
    key_ids, response_ids = entity_ids(key), entity_ids(response)
    for wanted, given in counterparts.items():
        key_remarks.pop(wanted, None)
        if partners.get(key_ids[wanted]) != response_ids[given]:
            response_remarks[given] = Remark(FAULTS["mislinked"], "mislinked")
        else:
            response_remarks[given] = Remark("right" if wanted == given else "right, on another span")
    return KeyPairing(Column(key, key_remarks, counterparts), response_remarks)


def _if_unmatched(document: Document, fault: Remark, singletons: bool) -> dict[Span, Remark]:
    unscored = Remark("a singleton, not scored")
    # Larger entities come last, and so decide for a span that is also a singleton.
    return {
        span(mention): fault if singletons or len(set(map(span, entity.mentions))) > 1 else unscored
        for entity in sorted(document.entities, key=lambda entity: len(entity.mentions))
        for mention in entity.mentions
    }
