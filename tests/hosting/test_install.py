"""The package, installed away from the checkout with nothing but its own dependencies."""

import re
import subprocess
import sys
import tomllib

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.people import PASSWORD
from tests.support.script import Script
from tests.support.server import ROOT, Server, session_of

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


def install(environment, *arguments):
    run(environment / "bin/pip", "install", "-q", "--no-compile", *arguments)


def make_environment(folder, *requirements):
    run(sys.executable, "-m", "venv", folder)
    install(folder, *requirements)
    return folder


@pytest.fixture(scope="module")
def pinned(tmp_path_factory):
    """As the deployment guide installs it. A dependency with no wheel would fetch unpinned build tools."""
    pins = ["-r", ROOT / "requirements.txt", "-r", ROOT / "requirements-build.txt"]
    return make_environment(tmp_path_factory.mktemp("pinned"), "--only-binary", ":all:", *pins)


@pytest.fixture(scope="module")
def floors(tmp_path_factory):
    """The oldest versions that pyproject.toml allows."""
    dependencies = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    assert [line for line in dependencies if ">=" not in line] == []
    oldest = [line.replace(">=", "==") for line in dependencies]
    return make_environment(tmp_path_factory.mktemp("floors"), *oldest)


@pytest.fixture
def environment(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def tessera(request, environment, tmp_path):
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path / "dist", ROOT)
        (source,) = (tmp_path / "dist").glob("tessera_games-*.whl")
    install(environment, "--force-reinstall", "--no-build-isolation", "--no-deps", source)
    run(environment / "bin/pip", "check")
    return environment / "bin/tessera"


def sign_up(server):
    """The new player's session."""
    with httpx.Client(base_url=server.url, timeout=30) as browser:
        token = browser.get("/accounts/signup/").cookies["csrftoken"]
        form = {"username": "alice", "password1": PASSWORD, "password2": PASSWORD}
        return session_of(browser.post("/accounts/signup/", data=form, headers={"X-CSRFToken": token}))


@pytest.mark.parametrize(
    ("environment", "tessera"), [("pinned", "wheel"), ("pinned", "git"), ("floors", "wheel")], indirect=True
)
def test_it_serves_the_whole_site_and_writes_only_to_its_data_folder(tessera, environment, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    installed = files(environment)
    places = {"HOME": str(elsewhere), "TMPDIR": str(elsewhere), "PYTHONPATH": ""}

    with Server(tmp_path / "data", command=[tessera], cwd=elsewhere, **places) as server:
        assert f"{server.url}/first-run/" in server.log.read_text()
        for path in ("/", "/rules/ditic/", "/accounts/signup/", "/leaderboard/", "/api/v1/openapi.json"):
            assert httpx.get(server.url + path).status_code == 200
        home = httpx.get(server.url, headers={"Accept-Language": "fr"}).text
        assert "Apprendre Otrixx" in home
        assert {
            httpx.get(server.url + path).status_code for path in re.findall(r'"(/static/[^"]+)"', home)
        } == {200}
        cookie = {"Cookie": "=".join(sign_up(server))}
        with connect(
            f"ws://127.0.0.1:{server.port}/ws/", origin=server.url, additional_headers=cookie
        ) as page:
            assert page.recv(20) == '{"waiting": 0}'
        with Script(server) as script:
            for game in ("otrixx", "ditic"):
                script.await_turn(script.hand_over(script.open_match(game, "8")))
        # A computer that cannot think, as without its weights, says so and plays something anyway.
        assert "found no action" not in server.log.read_text()
        assert "Traceback" not in server.log.read_text()
        commands = server.manage("help", "--commands").stdout

    assert commands == Server(tmp_path / "checkout").manage("help", "--commands").stdout
    assert files(environment) == installed
    assert list(elsewhere.iterdir()) == []
