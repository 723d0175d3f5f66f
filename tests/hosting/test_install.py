"""The package, installed away from the checkout with nothing but its own dependencies."""

import re
import subprocess
import sys

import httpx
import pytest

from tests.support.script import Script
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.install


def run(*command):
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def files(folder):
    return {
        path: path.stat().st_mtime
        for path in folder.rglob("*")
        if "__pycache__" not in path.parts and path.is_file()
    }


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("environment")
    run(sys.executable, "-m", "venv", folder)
    run(folder / "bin/pip", "install", "-q", "--no-compile", "-r", ROOT / "requirements.txt")
    return folder


@pytest.fixture(params=["wheel", "git"])
def tessera(request, environment, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT)
        (source,) = (tmp_path / "dist").glob("tessera_games-*.whl")
    run(environment / "bin/pip", "install", "-q", "--force-reinstall", "--no-deps", source)
    run(environment / "bin/pip", "check")
    return environment / "bin/tessera"


def test_it_serves_the_whole_site_and_writes_only_to_its_data_folder(tessera, environment, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    installed = files(environment)
    places = {"HOME": str(elsewhere), "TMPDIR": str(elsewhere), "PYTHONPATH": ""}

    with Server(tmp_path / "data", command=[tessera], cwd=elsewhere, **places) as server:
        assert "tessera createsuperuser" in server.log.read_text()
        for path in ("/", "/rules/ditic/", "/accounts/signup/", "/leaderboard/", "/api/v1/openapi.json"):
            assert httpx.get(server.url + path).status_code == 200
        home = httpx.get(server.url, headers={"Accept-Language": "fr"}).text
        assert "Règles" in home
        assert {
            httpx.get(server.url + path).status_code for path in re.findall(r'"(/static/[^"]+)"', home)
        } == {200}
        with Script(server) as script:
            for game in ("otrixx", "ditic"):
                script.await_turn(script.hand_over(script.open_match(game, "strong")))
        # A computer that cannot think, as without its weights, says so and plays something anyway.
        assert "found no action" not in server.log.read_text()
        commands = server.manage("help", "--commands").stdout

    assert commands == Server(tmp_path / "checkout").manage("help", "--commands").stdout
    assert files(environment) == installed
    assert list(elsewhere.iterdir()) == []
