"""Averages a model with the one that its training started from, tensor by tensor.

    python recipes/average_models.py EARLIER LATER OUT_FOLDER

Unlike `init_share`, this takes in the layer that finds mentions. The result has the later model's configuration.
"""

import argparse
import shutil
from pathlib import Path

from resolvers import read_config
from resolvers.folder import CONFIG_FILE, WEIGHTS_FILE
from resolvers.initialisation import inherited_weights
from resolvers.model import read_tensors, write_tensors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("earlier", "later", "out"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    start = inherited_weights(arguments.earlier, read_config(arguments.later))
    trained = read_tensors(arguments.later / WEIGHTS_FILE)
    arguments.out.mkdir(parents=True)
    write_tensors(
        {name: weight.lerp(start[name], 0.5) for name, weight in trained.items()}, arguments.out / WEIGHTS_FILE
    )
    shutil.copy(arguments.later / CONFIG_FILE, arguments.out)


if __name__ == "__main__":
    main()
