"""The whole job as one call: `workflows.run("en-de")`."""

from typing import TYPE_CHECKING

from corpora.lazy import lazy_exports

if TYPE_CHECKING:
    from workflows.runner import RunResult, run
    from workflows.transfer import TransferResult, transfer_files

__getattr__ = lazy_exports(__name__, runner=["RunResult", "run"], transfer=["TransferResult", "transfer_files"])
__all__ = ["RunResult", "TransferResult", "run", "transfer_files"]
