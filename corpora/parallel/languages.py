"""Language codes, as users and files spell them."""

import re

from corpora.errors import InputError

_CODE = r"[a-z]{2,3}(?:_[a-z0-9]{2,8}){0,2}"


def parse_language_pair(pair: str) -> tuple[str, str]:
    """`en-de` gives `("en", "de")`. A region or script follows an underscore, as in OPUS: `en-pt_BR`."""
    match = re.fullmatch(f"({_CODE})-({_CODE})", pair.strip(), re.IGNORECASE | re.ASCII)
    if not match:
        raise InputError(
            f"'{pair}' is not a language pair. Join the codes of the source and the target language with a hyphen, "
            "as in en-de or en-pt_BR."
        )
    source, target = (re.sub("^[^_]+", lambda language: language[0].lower(), code) for code in match.groups())
    if source.lower() == target.lower():
        raise InputError(f"'{pair}' names one language twice. Give the source and the target language, as in en-de.")
    return source, target


def is_language_code(label: str) -> bool:
    return re.fullmatch(_CODE, _canonical(label)) is not None


def find_language(language: str, labels: list[str]) -> int | None:
    """The position of the label that names `language`, or else of the first that names a variety of it (`de-AT`)."""
    wanted, offered = _canonical(language), [_canonical(label) for label in labels]
    if wanted in offered:
        return offered.index(wanted)
    return next((position for position, label in enumerate(offered) if label.startswith(f"{wanted}_")), None)


def _canonical(label: str) -> str:
    return label.strip().lower().replace("-", "_")
