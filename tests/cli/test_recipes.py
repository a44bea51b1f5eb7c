"""The recipes in docs/programming/hosting.md keep the key out of logs."""

import os
import re
import shlex
import shutil
import subprocess
import time
from pathlib import Path

import pytest

from tests.phone import Phone
from tests.server import Server, free_port

HOSTING = (Path(__file__).parents[2] / "docs" / "programming" / "hosting.md").read_text("utf-8")
NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


def test_the_service_prints_no_key(data_dir, forker):
    flags = shlex.split(re.search("ExecStart=.* serve (.*) --data", HOSTING)[1])
    with Server(data_dir, *flags, forker=forker) as server:
        assert data_dir.key() not in server.said


def test_nginx_logs_no_key_while_the_app_is_down(tmp_path):
    if not NGINX:
        how = "This test needs nginx (Debian: sudo apt install nginx-light)."
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(how)
    port, recipe = free_port(), re.search(r"```nginx\n(.*?)```", HOSTING, re.DOTALL)[1]
    recipe = re.sub("ssl_certificate.*", "", recipe).replace("443 ssl", f"127.0.0.1:{port}")
    recipe = recipe.replace("127.0.0.1:8026", f"unix:{tmp_path}/down")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in kinds)
    log = tmp_path / "log"
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; error_log {log}; events {{}}"
        f" http {{ access_log {log}; {scratch} {recipe} }}"
    )
    with subprocess.Popen([NGINX, "-e", log, "-c", tmp_path / "nginx.conf"]) as nginx:
        try:
            while not (tmp_path / "pid").exists():
                assert nginx.poll() is None
                time.sleep(0.02)
            assert Phone.at(port).get("/join/k3v9-x2mq-7a0b-c1de").status == 502
        finally:
            nginx.terminate()
    assert "k3v9" not in log.read_text()
