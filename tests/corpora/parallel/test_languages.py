import pytest

from corpora import InputError
from corpora.parallel import parse_language_pair


@pytest.mark.parametrize(
    ("pair", "codes"),
    [
        ("en-de", ("en", "de")),
        ("EN-De", ("en", "de")),
        ("en-pt_BR", ("en", "pt_BR")),
        ("hsb-zh_Hant", ("hsb", "zh_Hant")),
    ],
)
def test_well_formed_pairs(pair, codes):
    assert parse_language_pair(pair) == codes


@pytest.mark.parametrize("pair", ["", "de", "en_de", "en-", "english-german", "en-pt-BR", "en-../x", "en-en"])
def test_malformed_pairs(pair):
    with pytest.raises(InputError, match="as in en-de"):
        parse_language_pair(pair)
