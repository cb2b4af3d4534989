"""Finds a Chromium for the browser tests. Run as a script, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

from trefoil.bench.page.tab import system_chromium


def _is_present() -> bool:
    with sync_playwright() as playwright:
        return bool(system_chromium()) or Path(playwright.chromium.executable_path).exists()


def _install() -> None:
    # As root, as in a container, the system's package also brings the libraries that it needs.
    if shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", "chromium"]):
            subprocess.run(["apt-get", "-qq", *command], env=quietly, check=False)
    if not _is_present():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)


if __name__ == "__main__":
    if not _is_present():
        _install()
    if not _is_present():
        raise SystemExit("The tests need Chromium. Install it, or set CHROMIUM to its path.")
