"""The training loop: schedule, checkpoints, and the choice of the best weights."""

import hashlib
import random
import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryFile

import torch

from corpora import InputError, without_coreference
from encoders import available_devices
from encoders.windows import Window
from resolvers.anchor import Anchor
from resolvers.calibration import calibrate_zeros
from resolvers.checkpoints import restore_checkpoint, save_checkpoint
from resolvers.examples import Example, Examples, documents_of
from resolvers.folder import CHECKPOINT_FILE, CONFIG_FILE, WEIGHTS_FILE, fetch_model, read_config
from resolvers.initialisation import initial_model
from resolvers.lessons import Lesson, plan_round
from resolvers.model import Model, read_tensors
from resolvers.resolver import Resolver
from resolvers.settings import ADAPTERS, Corpus, TrainingLog, TrainingSettings
from scoring import CONLL_METRICS, score

CHECKPOINT_SECONDS = 60.0
_DOCUMENTS_PER_ROUND = 6  # for each window of a batch
_WORDS_PER_UNIT_LOSS = 400  # about a window


def train(
    corpora: Sequence[Corpus],
    out: Path,
    settings: TrainingSettings = ADAPTERS,
    *,
    dev: Sequence[Corpus] = (),
    init: str | Path | None = None,
    checkpoints: Path | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> TrainingLog:
    """Trains a resolver into the folder `out`, keeping the weights that score best on `dev`, or else the last.

    The same call carries on from its checkpoint, which is kept in `checkpoints` (by default `out`) until the end.
    `progress` hears the work done and the work in all, in words.
    """
    start = fetch_model(init) if init else None
    dev_content = _dev_digest(dev, corpora)
    checkpoint = (checkpoints or out) / CHECKPOINT_FILE
    if (out / WEIGHTS_FILE).exists() and (not checkpoint.exists() or (start and start.samefile(out))):
        raise InputError(f"{out} holds a trained model, which would be lost. Move it, or train into another folder.")
    checkpoint.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryFile(dir=checkpoint.parent) as spool:
        examples = Examples(corpora, spool)
        torch.manual_seed(settings.seed)
        model = initial_model(examples.surveys, settings, start, available_devices()[0])
        identity = hashlib.sha256(f"{settings}{examples.digest}{dev_content}".encode())
        for name in (CONFIG_FILE, WEIGHTS_FILE) if start else ():
            identity.update(Path(start or "", name).read_bytes())
        anchor = Anchor(model, read_config(start) if start else None, settings.init_share)
        trainer = _Trainer(model, anchor, examples, settings, dev, out, progress or (lambda done, total: None))
        restored = restore_checkpoint(checkpoint, identity.hexdigest(), model, trainer.optimizer)
        if restored:
            trainer.log = restored
        elif not start:
            trainer.standardise()
        saved = time.monotonic()
        for evaluated in trainer.rounds():
            if evaluated or time.monotonic() - saved >= CHECKPOINT_SECONDS:
                save_checkpoint(checkpoint, identity.hexdigest(), model, trainer.optimizer, trainer.log)
                saved = time.monotonic()
        if settings.zero_threshold is None and model.config.zero_relations:
            for folder in trainer.folders:
                model.set_weights(read_tensors(folder / WEIGHTS_FILE), folder)
                calibrate_zeros(model.eval(), examples)
                model.save(folder)
    checkpoint.unlink(missing_ok=True)
    return trainer.log


def _dev_digest(dev: Sequence[Corpus], corpora: Sequence[Corpus]) -> str:
    """Reads the dev files through, so that a fault in them shows now and not after hours."""
    schemes = list(dict.fromkeys(corpus.scheme for corpus in corpora))
    if not schemes:
        raise InputError("There is nothing to train on. Give at least one annotated file.")
    content = hashlib.sha256()
    for corpus in dev:
        if corpus.scheme not in schemes:
            raise InputError(
                f"The dev file {corpus.paths[0]} has the scheme {corpus.scheme!r}, which is not being trained. "
                f"Write it as SCHEME=FILE with one of: {', '.join(schemes)}."
            )
        for document in documents_of(corpus):
            content.update(repr((corpus.scheme, document)).encode())
    return content.hexdigest()


class _Trainer:
    def __init__(
        self,
        model: Model,
        anchor: Anchor,
        examples: Examples,
        settings: TrainingSettings,
        dev: Sequence[Corpus],
        out: Path,
        progress: Callable[[int, int], None],
    ) -> None:
        self.model, self.anchor, self.examples, self.settings = model, anchor, examples, settings
        self.dev, self.out, self.progress = dev, out, progress
        self.optimizer = _optimizer(model, settings)
        self.log = TrainingLog()
        self.total_words = max(round(settings.epochs * examples.words), 1)

    @property
    def share_done(self) -> float:
        by_steps = self.log.steps / self.settings.steps if self.settings.steps else 0.0
        return min(max(self.log.words / self.total_words, by_steps), 1.0)

    @property
    def folders(self) -> list[Path]:
        """Those that hold a model when training is over."""
        own = self.log.best_by_corpus if self.settings.best_per_corpus else ()
        return [self.out, *(self.out / f"best-{name}" for name in own)]

    @torch.no_grad()
    def standardise(self) -> None:
        """Measures the mean and deviation of word vectors on a sample."""
        chosen = list(islice(self.examples.endless("uniform", self.settings.seed), 12))
        self.model.eval()
        windows = plan_round(self.model, self.examples, chosen, random.Random(0))[:16]
        passages = [self.model.read([(lesson.text, window, lesson.subwords)])[0] for lesson, window in windows]
        deviation, mean = torch.std_mean(torch.cat([passage.vectors for passage in passages]), dim=0, correction=0)
        self.model.word_mean.copy_(mean)
        self.model.word_deviation.copy_(deviation + 1e-3)
        self.model.train()

    def rounds(self) -> Iterator[bool]:
        """Trains to the end, pausing after each round to say whether it was evaluated.

        A round depends only on the log, the weights and the optimizer, which is all that a checkpoint holds.
        """
        settings, log = self.settings, self.log
        stream = islice(self.examples.endless(settings.mixing, settings.seed), log.documents, None)
        while self.share_done < 1:
            chance = random.Random(f"{settings.seed} {log.documents}")
            torch.manual_seed(chance.getrandbits(32))
            chosen = self._next_examples(stream)
            started, losses = time.monotonic(), []
            windows = plan_round(self.model, self.examples, chosen, chance)
            for first in range(0, len(windows), settings.batch_size):
                if self.share_done < 1:
                    losses.append(self._step(windows[first : first + settings.batch_size]))
                    self.progress(round(self.share_done * self.total_words), self.total_words)
            log.documents += len(chosen)
            log.seconds += time.monotonic() - started
            log.losses.append((log.steps, round(fmean(losses), 4)))
            # Early weights, at a high rate, could beat the last ones only by the chance of a small dev set.
            due = 0.5 + 0.5 * min((len(log.dev_scores) + 1) / settings.evaluations, 1)
            if evaluates := bool(self.dev) and self.share_done >= due:
                with self.anchor.averaged():
                    self._evaluate()
            yield evaluates
        if not self.dev:
            log.best_step = log.steps
            with self.anchor.averaged():
                self.model.save(self.out)

    def _next_examples(self, stream: Iterator[Example]) -> list[Example]:
        """No more than the rest of training has time to read to their ends."""
        chosen: list[Example] = []
        words = self.log.words
        while len(chosen) < _DOCUMENTS_PER_ROUND * self.settings.batch_size and words < self.total_words:
            chosen.append(next(stream))
            words += chosen[-1].words
        return chosen

    def _step(self, batch: Sequence[tuple[Lesson, Window]]) -> float:
        model, settings = self.model, self.settings
        before = self.share_done
        self.log.steps += 1
        self.log.words += sum(len(window.words) for _, window in batch)
        # The slanted triangle is read at the middle of the step, so that neither end of training has a rate of 0.
        share = (before + self.share_done) / 2
        rising = share / settings.warmup if share < settings.warmup else 1.0
        for group in self.optimizer.param_groups:
            group["lr"] = group["peak"] * min(rising, (1 - share) / (1 - settings.warmup))

        inputs = [(lesson.text, window, lesson.subwords) for lesson, window in batch]
        passages = model.read(inputs, settings.word_dropout)
        losses = [lesson.loss(model, passage) for (lesson, _), passage in zip(batch, passages, strict=True)]
        loss = torch.stack(losses).mean() / _WORDS_PER_UNIT_LOSS
        loss.backward()
        torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        self.optimizer.step()
        self.optimizer.zero_grad()
        return loss.item()

    def _evaluate(self) -> None:
        log, resolver, scores = self.log, Resolver([self.model]), []
        self.model.eval()
        for number, corpus in enumerate(self.dev, 1):
            answers = (resolver.resolve(without_coreference(key), corpus.scheme) for key in documents_of(corpus))
            scores.append(score(documents_of(corpus), answers, metrics=CONLL_METRICS).conll)
            name = f"{number}-{corpus.scheme}"
            if scores[-1] >= log.best_by_corpus.get(name, 0):
                log.best_by_corpus[name] = scores[-1]
                if self.settings.best_per_corpus:
                    self.model.save(self.out / f"best-{name}")
        self.model.train()
        if all(fmean(scores) >= earlier for _, earlier in log.dev_scores):
            log.best_step = log.steps
            self.model.save(self.out)
        log.dev_scores.append((log.steps, fmean(scores)))


def _optimizer(model: Model, settings: TrainingSettings) -> torch.optim.Optimizer:
    trained = {name: parameter for name, parameter in model.named_parameters() if parameter.requires_grad}
    groups = [
        {"params": [p for name, p in trained.items() if name.startswith("encoder.") == inside], "peak": rate}
        for inside, rate in ((True, settings.learning_rate), (False, settings.head_learning_rate))
    ]
    if settings.optimizer == "adafactor":
        return torch.optim.Adafactor(groups)
    return torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.01, fused=True)
