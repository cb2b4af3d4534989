"""Finds the smoke tests’ browsers and drivers. Run as a script, it installs what is missing."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import NamedTuple

#: Debian has no geckodriver, so conda-forge's is kept here.
FETCHED = Path(__file__).resolve().parents[1] / ".venv/browsers"
GECKODRIVER = "geckodriver=0.37.1"


class Program(NamedTuple):
    commands: tuple[str, ...]
    debian_package: str = ""


#: Each by the environment variable that can name its path.
PROGRAMS = {
    "CHROMIUM": Program(("chromium", "chromium-browser", "google-chrome"), "chromium"),
    "CHROMEDRIVER": Program(("chromedriver",), "chromium-driver"),
    "FIREFOX": Program(("firefox-esr", "firefox"), "firefox-esr"),
    "GECKODRIVER": Program(("geckodriver",)),
    "WEBKITDRIVER": Program(("WebKitWebDriver",), "webkit2gtk-driver"),
    "XVFB": Program(("Xvfb",), "xvfb"),
}


def find(name: str) -> str | None:
    path = os.pathsep.join([*os.get_exec_path(), str(FETCHED / "bin")])
    commands = [os.environ[name]] if os.environ.get(name) else PROGRAMS[name].commands
    return next(filter(None, (shutil.which(command, path=path) for command in commands)), None)


def remedy(name: str) -> str:
    commands, package = PROGRAMS[name]
    source = f"Debian's {package}" if package else f"conda-forge's {GECKODRIVER}"
    return f"{commands[0]} is missing. Install {source}, or set {name} to its path."


def _missing() -> list[str]:
    return [name for name in PROGRAMS if not find(name)]


def _install() -> None:
    packages = [package for name in _missing() if (package := PROGRAMS[name].debian_package)]
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        for command in (["update"], ["install", "--yes", *packages]):
            subprocess.run(["apt-get", "-qq", *command], env=quietly, check=False)
    conda = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
    if conda and not find("GECKODRIVER"):
        source = ["--override-channels", "--channel", "conda-forge", GECKODRIVER]
        subprocess.run([conda, "create", "-qy", "--prefix", str(FETCHED), *source], check=False)


if __name__ == "__main__":
    _install()
    if missing := _missing():
        raise SystemExit("\n".join(map(remedy, missing)))
