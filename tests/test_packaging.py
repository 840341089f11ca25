import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
NEEDED = [
    "resolvers/bundled/weights.safetensors",
    "resolvers/bundled/resolver.json",
    "resolvers/bundled/README.md",
    "corpora/sample/parallel.en",
    "corpora/sample/gold.de.conllu",
    "corpora/py.typed",
    *(str(path.relative_to(ROOT)) for path in ROOT.glob("workflows/report/templates/*")),
]


def test_wheel_and_source_package_hold_the_sample_the_weights_and_the_templates(tmp_path):
    source = shutil.copytree(ROOT, tmp_path / "source", ignore=shutil.ignore_patterns(".*", "*.egg-info", "runs"))
    subprocess.run([sys.executable, "-m", "build", "--outdir", tmp_path, source], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel, tarfile.open(next(tmp_path.glob("*.gz"))) as sdist:
        assert set(NEEDED) <= set(wheel.namelist())
        assert set(NEEDED) <= {name.partition("/")[2] for name in sdist.getnames()}
        assert wheel.getinfo(NEEDED[0]).file_size <= 15_000_000
