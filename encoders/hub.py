"""Finding a model's files, in a folder or on the Hugging Face hub."""

from pathlib import Path

from corpora import InputError

# Pickled weights and model code are never fetched.
_ENCODER_FILES = ["*.json", "model*.safetensors", "[0-9]_*/model.safetensors", "*.model", "vocab.txt", "merges.txt"]


def fetch_folder(name: str | Path, patterns: list[str], required: list[str]) -> Path:
    """The folder `name`, or the hub's model of that name, with a file for each of the `required` patterns."""

    def lacking(folder: Path) -> list[str]:
        return [pattern for pattern in required if not any(folder.glob(pattern))]

    folder = Path(name)
    if not folder.is_dir():
        from huggingface_hub import snapshot_download, try_to_load_from_cache

        try:
            # Asking the cache first keeps compute nodes off the network.
            cached = try_to_load_from_cache(str(name), required[0])
            if isinstance(cached, str) and not lacking(Path(cached).parent):
                return Path(cached).parent
            folder = Path(snapshot_download(str(name), allow_patterns=patterns))
        except Exception as error:  # the hub's client raises its own errors, its HTTP library's, and ValueError
            reason = str(error).strip().partition("\n")[0]
            raise InputError(
                f"The model {name} is not a folder and cannot be downloaded ({reason}). "
                "Check the name and the network, or give the path of a local copy."
            ) from error
    if missing := lacking(folder):
        raise InputError(f"The model {name} has no {missing[0]}. Give a model that has this file.")
    return folder


def fetch_encoder(name: str | Path, *also_required: str) -> Path:
    """The folder of a Hugging Face encoder, downloaded if need be."""
    return fetch_folder(
        name, _ENCODER_FILES, required=["config.json", "model*.safetensors", "tokenizer*.json", *also_required]
    )
