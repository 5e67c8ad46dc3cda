import os
import shutil
import subprocess
import sys
import zipfile

import yaml

from tests.support import KG, ROOT

SOURCES = {"extractor": "extractor", "kgbuild": "kgbuild", "cypher": "kgbuild/cypher"}


def test_the_wheel_holds_everything_and_runs_the_demo_elsewhere(tmp_path):
    copy, site = tmp_path / "source", tmp_path / "site"
    for name in SOURCES:
        shutil.copytree(
            ROOT / name, copy / name, ignore=shutil.ignore_patterns("__pycache__", ".*")
        )
    expected = {
        f"{inside}/{path.relative_to(copy / name).as_posix()}"
        for name, inside in SOURCES.items()
        for path in (copy / name).rglob("*")
        if path.is_file()
    }
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation"], cwd=copy, check=True
    )
    with zipfile.ZipFile(next((copy / "dist").glob("*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info" not in name} == expected
        wheel.extractall(site)

    # With torch barred, since the default install has none.
    code = (
        "import sys; sys.modules['torch'] = None; "
        "import kgbuild.cli.main as cli, kgbuild.cypher as c; "
        f"assert c.__file__.startswith({str(site)!r}); cli.main()"
    )
    environment = os.environ | {"PYTHONPATH": str(site)}
    subprocess.run([sys.executable, "-c", code, "demo"], cwd=tmp_path, env=environment, check=True)
    assert (tmp_path / "kg-demo" / "apoptosis.html").stat().st_size > 100_000


def test_the_compose_file_is_valid_and_closed_to_strangers():
    path = ROOT / "docker-compose.yml"
    check = [KG.with_name("check-jsonschema"), "--builtin-schema", "vendor.compose-spec", path]
    subprocess.run(check, check=True)
    compose = yaml.safe_load(path.read_text(encoding="utf-8"))
    service = compose["services"]["neo4j"]
    assert service["image"].startswith("neo4j:5.26")
    assert all(port.startswith("127.0.0.1:") for port in service["ports"])
    assert service["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert service["volumes"] == [f"{name}:/data" for name in compose["volumes"]]
