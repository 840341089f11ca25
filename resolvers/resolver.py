"""The resolver that users call: documents in, annotated documents out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import cycle
from pathlib import Path

import torch

from corpora import Document, InputError, document_from_text, with_tree_heads, without_coreference
from corpora.annotation import (
    LINK_PROBABILITY,
    MENTION_PROBABILITY,
    SPARE_CANDIDATE,
    Draft,
    Span,
    annotate,
    ready_to_write,
    within_phrase,
)
from corpora.document import Attributes
from encoders import available_devices
from resolvers.decoding import Decoder, Prediction, read_passages
from resolvers.folder import BUNDLED, fetch_model
from resolvers.inventories import ENTITY_TYPES
from resolvers.labels import zeros_in
from resolvers.model import Model
from resolvers.offsets import TextMention, chains_in_text
from resolvers.predicted_syntax import with_predicted_heads, with_predicted_syntax
from resolvers.text import Text

RELATIVE_WINDOW = 2560  # subwords that an encoder with relative positions reads at once (Straka 2023)
SPARE_THRESHOLD = 0.02


class Resolver:
    """One model, or an ensemble that averages its members' distributions."""

    def __init__(self, models: Sequence[Model], window: int | None = None) -> None:
        self.models = models
        self.config = models[0].config
        if len({model.config.zero_relations for model in models}) > 1:
            raise InputError("These models know different relations of zeros. Ensemble models of the same corpora.")
        limits = [model.encoder.max_length for model in models]
        usual = [
            min(m.config.window, limit) if limit else RELATIVE_WINDOW for m, limit in zip(models, limits, strict=True)
        ]
        longest = min(limit or 8 * RELATIVE_WINDOW for limit in limits)
        if window is not None and not 64 <= window <= longest:
            raise InputError(f"This model cannot read windows of {window} subwords. Choose from 64 to {longest}.")
        self.window = window or min(usual)

    @classmethod
    def load(
        cls, *models: str | Path, device: torch.device | str | None = None, window: int | None = None
    ) -> "Resolver":
        """Loads model folders or hub names, by default the bundled model. Members are spread over the GPUs."""
        folders = [fetch_model(name) for name in models or [BUNDLED]]
        devices = cycle([torch.device(device)] if device else available_devices())
        return cls([Model.load(folder, next(devices)) for folder in folders], window)

    def resolve(self, document: Document, scheme: str | None = None, keep_empty_nodes: bool = False) -> Document:
        """The document with the model's entities in place of any that it had.

        A scheme that has zeros predicts the empty nodes, unless `keep_empty_nodes` has it link the document's own.
        """
        scheme = self._scheme(scheme)
        return self.resolve_by_scheme(document, [scheme], keep_empty_nodes)[scheme]

    def resolve_by_scheme(
        self, document: Document, schemes: Iterable[str], keep_empty_nodes: bool = False
    ) -> dict[str, Document]:
        """What `resolve` gives under each of the schemes, from one pass of the encoder."""
        text, documents, decoders = Text.of(document), {}, {}
        given_zeros = None
        if keep_empty_nodes:
            given_zeros = {place: zero for zero, place in text.places_of_zeros(zeros_in(document)).items()}
        for scheme in map(self._scheme, schemes):
            has_zeros = self.config.schemes[scheme].zeros
            if keep_empty_nodes and not has_zeros:
                raise InputError(
                    f"The scheme {scheme!r} has no zeros to link. Use a model that was trained with zeros."
                )
            documents[scheme] = without_coreference(document, keep_empty_nodes=keep_empty_nodes or not has_zeros)
            decoders[scheme] = Decoder(self.models, text, scheme, given_zeros)
        for passages in read_passages(self.models, text, self.window):
            for decoder in decoders.values():
                decoder.resolve(passages)
        return {
            scheme: ready_to_write(self._annotated(documents[scheme], decoder, with_probabilities=False))
            for scheme, decoder in decoders.items()
        }

    def resolve_text(self, text: str, lang: str | None = None, scheme: str | None = None) -> list[list[TextMention]]:
        """The entities of running text, as lists of mentions with character offsets."""
        return chains_in_text(self.resolve(document_from_text(text, lang), scheme), text)

    def analyse(
        self,
        document: Document,
        scheme: str | None = None,
        keep_coreference: bool = False,
        spare_threshold: float = SPARE_THRESHOLD,
    ) -> Document:
        """What projection needs to know of a document, which is not meant to be written out.

        Sentences without a tree get predicted word classes, governors and relations. Mentions carry the attributes
        `prob` and `link`, and further candidates down to `spare_threshold` are singletons marked `spare`.
        With `keep_coreference`, the document's own entities stay, with heads.
        """
        scheme = self._scheme(scheme)
        if not keep_coreference:
            document = without_coreference(document)
        needs_syntax = self.config.knows_syntax and not all(s.has_tree for s in document.sentences if s.words)
        decoder = Decoder(self.models, Text.of(document), scheme, spare_threshold=spare_threshold)
        if needs_syntax or not keep_coreference:
            for passages in read_passages(self.models, decoder.text, self.window):
                if needs_syntax:
                    decoder.tag_syntax(passages)
                if not keep_coreference:
                    decoder.resolve(passages)
        if not keep_coreference:
            document = self._annotated(document, decoder, with_probabilities=True)
            document = with_tree_heads(document)
        if needs_syntax:
            document = with_predicted_syntax(document, decoder.text, decoder.syntax)
        return document if document.has_heads else with_predicted_heads(document)

    def _scheme(self, name: str | None) -> str:
        name = self.config.scheme_named(name)
        for model in self.models:
            model.config.scheme_named(name)
        return name

    def _annotated(self, document: Document, decoder: Decoder, with_probabilities: bool) -> Document:
        marks = self.config.schemes[decoder.scheme]
        chains = defaultdict(list)
        for index, prediction in enumerate(decoder.predictions):
            chains[index if prediction.entity is None else prediction.entity].append(prediction)
        wanted = [chain for chain in chains.values() if len(chain) > 1 or marks.singletons or with_probabilities]
        drafts, types = [], {}
        for number, chain in enumerate(wanted, 1):
            for prediction in chain:
                place = prediction.place
                if isinstance(place, Span):
                    place = within_phrase(place, document.sentences[place.sentence])
                drafts.append(Draft(place, f"e{number}", _probabilities(prediction) if with_probabilities else ()))
            votes = [p.type_probabilities for p in chain if p.type_probabilities is not None]
            if marks.entity_types and votes:
                types[f"e{number}"] = ENTITY_TYPES[int(torch.stack(votes).sum(0).argmax())]
        drafts.sort(key=lambda draft: SPARE_CANDIDATE in draft.attributes)
        return annotate(document, drafts, types)[0]


def _probabilities(prediction: Prediction) -> Attributes:
    own = SPARE_CANDIDATE if prediction.entity is None else (LINK_PROBABILITY, f"{prediction.link_probability:.2f}")
    return (MENTION_PROBABILITY, f"{prediction.probability:.2f}"), own
