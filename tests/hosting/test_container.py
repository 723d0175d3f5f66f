"""What makes the container's files safe. Running them takes a container engine, so they are only read."""

import re

import pytest

from tests.support.server import ROOT, SOURCE_FOLDERS

pytestmark = pytest.mark.standalone

DOCKERFILE, COMPOSE, UNIT = (
    (ROOT / "docs/deploy" / name).read_text() for name in ("Dockerfile", "compose.yaml", "tessera@.service")
)


def test_the_image_gets_the_source_and_no_sites_data():
    first, *rest = re.findall(r"(?m)^[^#\n].*", (ROOT / ".dockerignore").read_text())
    packaging = {"README.md", "pyproject.toml", *re.findall(r"-r /src/(\S+)", DOCKERFILE)}

    assert first == "*"
    assert {line[1:] for line in rest if line.startswith("!")} == {*SOURCE_FOLDERS, *packaging}


def test_it_runs_as_an_ordinary_user_with_its_data_folder_as_the_one_volume():
    [folder] = re.findall(r"TESSERA_DATA_DIR=(\S+)", DOCKERFILE)

    assert re.findall(r"(?m)^(?:USER|VOLUME) (.*)", DOCKERFILE) == ["tessera", folder]
    assert re.findall(r"- \w+:(/.*)", COMPOSE) == [folder]


def test_only_this_machine_reaches_the_port_by_default():
    assert re.findall(r'- "(.*):8000:8000"', COMPOSE) == ["${PUBLISH_ON:-127.0.0.1}"]


def test_it_gets_as_long_to_stop_as_under_systemd():
    assert re.search(r"stop_grace_period: (\d+)s", COMPOSE)[1] == re.search(r"TimeoutStopSec=(\d+)", UNIT)[1]
