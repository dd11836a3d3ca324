import pytest
from typer.testing import CliRunner

from gametree.cli import app
from gametree.extras.site.runtime import fetch_runtime
from sites import serving


@pytest.fixture(scope="session")
def runtime(program):
    program("npm")
    return fetch_runtime()


@pytest.fixture(scope="session")
def www(tmp_path_factory):
    return tmp_path_factory.mktemp("www")


@pytest.fixture(scope="session")
def server(www):
    with serving(www) as server:
        yield server


@pytest.fixture(scope="session")
def home(server, www, runtime):
    """The address of the usual site, with the runtime copied in, under a sub-path."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "gametree.extras.site.build.fetch_runtime", lambda: runtime
        )  # npm is asked once
        result = CliRunner().invoke(app, ["site", str(www / "ai/games")], catch_exceptions=False)
    assert "asks nothing of any other host" in result.output
    return f"{server.url}/ai/games/"
