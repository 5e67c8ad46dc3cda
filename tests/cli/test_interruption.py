import json
import os
import signal
import subprocess
import time

import psutil
import pytest

from kgbuild import asking
from kgbuild.demo import SAMPLE
from tests.support import KG, kg, write_lines


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_load_leaves_no_worker_and_runs_again(embedded, tmp_path, stop):
    texts = [json.loads(line)["text"] for line in SAMPLE.read_text(encoding="utf-8").splitlines()]
    write_lines(tmp_path / "in.jsonl", ({"id": n, "text": t} for n, t in enumerate(texts * 12)))
    command = ["load", "in.jsonl", "--workers", "2", "--graph", embedded.folder]
    load = psutil.Popen(
        [KG, *command], cwd=tmp_path, stderr=subprocess.PIPE, start_new_session=True
    )
    while len(workers := load.children()) < 3:  # two, and multiprocessing's own helper
        assert load.poll() is None
        time.sleep(0.02)
    time.sleep(0.2)  # the workers are now importing
    (os.killpg if stop == signal.SIGINT else os.kill)(load.pid, stop)
    _, said = load.communicate(timeout=60)  # returns once every holder of the pipe has ended
    assert load.returncode in (130, -signal.SIGKILL)
    assert stop == signal.SIGKILL or said == b""
    psutil.wait_procs(workers, timeout=5)
    assert all(not w.is_running() or w.status() == psutil.STATUS_ZOMBIE for w in workers)
    kg(*command, cwd=tmp_path)
    assert asking.stats(embedded)["documents"] == 144
