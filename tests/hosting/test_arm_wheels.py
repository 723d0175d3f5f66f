"""A Raspberry Pi on its 64-bit system can install every pinned version without a compiler."""

import subprocess
import sys

import pytest
from packaging.requirements import Requirement

from tests.support.server import ROOT

pytestmark = pytest.mark.install


def pins_for(python):
    """pip would judge each line's marker by the Python that runs it, whatever `--python-version` says."""
    system = {
        "python_full_version": python,
        "python_version": python.rpartition(".")[0],
        "platform_machine": "aarch64",
        "sys_platform": "linux",
    }
    for file in ROOT.glob("requirements*.txt"):
        for line in file.read_text().replace("\\\n", "").splitlines():
            text, option, hashes = line.partition("--hash")
            pin = Requirement(text)
            if not pin.marker or pin.marker.evaluate(system):
                yield f"{pin.name}{pin.specifier} {option}{hashes}"


@pytest.mark.parametrize(("python", "glibc"), [("3.11.2", 36), ("3.13.5", 41)], ids=["bookworm", "trixie"])
def test_every_pin_has_a_wheel(python, glibc, tmp_path):
    pins = set(pins_for(python))
    (tmp_path / "pins.txt").write_text("\n".join(pins))
    # pip does not add the tags of older versions of glibc by itself.
    platforms = ["manylinux2014", *(f"manylinux_2_{minor}" for minor in range(17, glibc + 1))]
    command = [
        *(sys.executable, "-m", "pip", "download", "-q", "--no-deps", "--require-hashes", "-r", "pins.txt"),
        *("--only-binary", ":all:", "--python-version", python),
        *(f"--platform={platform}_aarch64" for platform in platforms),
    ]

    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert result.returncode == 0, result.stderr
    assert len(list(tmp_path.glob("*.whl"))) == len(pins)
