"""Writing the model's light syntax into a document. The governors are guessed one by one, and may form cycles."""

from collections.abc import Sequence
from dataclasses import replace

from corpora import Document, Mention, Sentence
from corpora.document import PLACEHOLDER_COMMENT
from resolvers.inventories import RELATIONS, WORD_CLASSES
from resolvers.text import Text


def with_predicted_syntax(document: Document, text: Text, syntax: Sequence[tuple[int, int, int]]) -> Document:
    """Fills in the sentences that have no tree, given each word's class, relation and governor."""

    def filled(sentence: Sentence, indices: range) -> Sentence:
        words = []
        for word, index in zip(sentence.words, indices, strict=True):
            kind, relation, governor = syntax[index]
            upos, feats = WORD_CLASSES[kind]
            head = 0 if governor == index else governor - indices.start + 1
            words.append(word._replace(upos=upos, feats=feats, head=head, deprel=RELATIONS[relation], deps="_"))
        comments = tuple(line for line in sentence.comments if line != PLACEHOLDER_COMMENT)
        return replace(sentence, words=tuple(words), comments=comments)

    sentences = zip(document.sentences, text.sentences, strict=True)
    return replace(document, sentences=tuple(s if s.has_tree else filled(s, indices) for s, indices in sentences))


def with_predicted_heads(document: Document) -> Document:
    """For mentions that came without heads: the word that governs most of the others, and hangs outside the span."""

    def headed(mention: Mention) -> Mention:
        sentence = document.sentences[mention.sentence]
        words = [sentence.words[node.word - 1] for node in mention.nodes if not node.empty]
        inside, governors = {word.id.word for word in words}, [word.head for word in words]
        best = max(
            words,
            key=lambda word: (word.upos != "PUNCT", word.head not in inside, governors.count(word.id.word)),
            default=None,
        )
        return replace(mention, head=best.id) if best else mention

    entities = tuple(replace(entity, mentions=tuple(map(headed, entity.mentions))) for entity in document.entities)
    return replace(document, entities=entities, entity_fields=Document("", ()).entity_fields)
