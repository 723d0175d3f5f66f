import os
import subprocess
import sys

from tests.support.server import ROOT


def test_every_benchmark_can_be_imported():
    """The server's benchmarks come first, as they run without Django's settings."""
    names = ["crowd", *sorted(path.stem for path in (ROOT / "tests/benchmarks").glob("[a-z]*.py"))]
    code = "import " + ", ".join(f"tests.benchmarks.{name}" for name in names)
    environment = {name: value for name, value in os.environ.items() if name != "DJANGO_SETTINGS_MODULE"}
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=environment, check=True)
