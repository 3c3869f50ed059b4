"""`make test-floors`: tries the release in the worst place that pyproject.toml allows.

The wheel is built from the sdist, and installed on the oldest Python with every requirement and extra at exactly its
floor. That environment cannot then be written, and the home folder cannot even be read.
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

CHECKOUT = Path(__file__).resolve().parent.parent
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
EXTRAS = PROJECT["optional-dependencies"]
REQUIREMENTS = [Requirement(text) for listed in [PROJECT["dependencies"], *EXTRAS.values()] for text in listed]
TESTS = ["tests/smoke.py", "tests/test_encoder.py", "tests/test_formats.py"]
# Each would give numba, the Hugging Face hub or wordwalk a place to write outside the home folder.
CACHE_SETTINGS = ("XDG_", "NUMBA_CACHE_DIR", "HF_HOME", "HF_HUB_CACHE")


def floor(requirement):
    versions = [bound.version for bound in requirement.specifier if bound.operator == ">="]
    assert versions, f"{requirement} needs a floor in pyproject.toml"
    return versions[0]


def run(*command, **options):
    if status := subprocess.call(command, cwd=CHECKOUT, **options):
        sys.exit(status)


def uv(*arguments):
    run(sys.executable, "-m", "uv", "--quiet", *arguments)


def main(scratch):
    environment, home = scratch / "environment", scratch / "home"
    uv("build", "--out-dir", scratch)
    [wheel] = scratch.glob("*.whl")
    uv("venv", "--no-project", "--python", PROJECT["requires-python"].removeprefix(">="), environment)
    install = ["pip", "install", "--python", environment, f"{wheel}[{','.join(EXTRAS)}]"]
    # Without the bound, a conflict would pass unseen: the resolver would fall back to an ancient transformers.
    uv(*install, "transformers>=5.27", "--dry-run")
    uv(*install, "pytest", *(f"{requirement.name}=={floor(requirement)}" for requirement in REQUIREMENTS))

    home.mkdir(mode=0)
    # Only the folders are locked, since the files are hard links into uv's cache.
    for folder, _, _ in os.walk(environment):
        Path(folder).chmod(0o555)
    # Root ignores permissions, unless it gives up these two capabilities.
    dropped = "-dac_override,-dac_read_search"
    as_a_user = ["setpriv", f"--bounding-set={dropped}", f"--inh-caps={dropped}"] if os.geteuid() == 0 else []
    settings = {name: value for name, value in os.environ.items() if not name.startswith(CACHE_SETTINGS)}
    pytest = [environment / "bin/python", "-m", "pytest", "-p", "no:cacheprovider", f"--basetemp={scratch / 'tests'}"]
    run(*as_a_user, *pytest, *(sys.argv[1:] or TESTS), env=settings | {"HOME": str(home)})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
