"""The gold sets that the accuracy benchmarks share."""

from itertools import islice
from pathlib import Path

from corpora import Document, read_documents

ANCORA_DEV_DOCUMENTS = 130


def gold_set(data: Path, name: str) -> list[Document]:
    """`corpus/split`, or `corpus` for all its splits. AnCora's dev set is cut from the start of its training file."""
    if name in ("es_ancora/dev", "es_ancora/train"):
        documents = read_documents(data / "gold/es_ancora/train.conllu.xz")
        bounds = (0, ANCORA_DEV_DOCUMENTS) if name.endswith("dev") else (ANCORA_DEV_DOCUMENTS, None)
        return list(islice(documents, *bounds))
    corpus, _, splits = name.partition("/")
    paths = [data / "gold" / corpus / f"{split}.conllu.xz" for split in splits.split("+") if split]
    return [document for path in paths or [data / "gold" / corpus] for document in read_documents(path)]
