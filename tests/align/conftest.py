import pytest

from align import DEFAULT_ENCODER, WordAligner
from corpora import InputError, read_lines, sample_corpus, sentence_from_line
from encoders import fetch_encoder


@pytest.fixture(scope="session")
def labse():
    try:
        return fetch_encoder(DEFAULT_ENCODER)
    except InputError as error:
        pytest.skip(str(error))


@pytest.fixture(scope="session")
def aligner(labse):
    return WordAligner(labse)


@pytest.fixture(scope="session")
def sample_pairs():
    """The sample's English and German sentences, as words."""
    sides = (
        [sentence_from_line(line, lang).forms for line in read_lines(sample_corpus() / f"parallel.{lang}") if line]
        for lang in ("en", "de")
    )
    return list(zip(*sides, strict=True))
