"""The browser's Python as bytecode, which starts in a third of the time that sources take."""

import io
import os
import shutil
import subprocess
import tarfile
import zipfile
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from trefoil.cli.arguments import CommandError
from trefoil.cli.site import python_files, site_root

#: The last result, under the site's root. A wheel ships it, so that its user needs no Node.js.
KEPT = ".compiled/python.zip"
_HERE = Path(__file__).parent
_NAMES = {"python_stdlib.zip": "vendor/pyodide/python_stdlib.zip", "app.bin": "app.bin"}


def compiled_python() -> dict[str, bytes]:
    """The trimmed standard library and the app's archive, by their names in an edition."""
    root = site_root()
    runtime, kept = root / "static/vendor/pyodide", root / KEPT
    sources = _sources()
    inputs = (runtime / "python_stdlib.zip", _HERE / "bytecode.py", _HERE / "compile.mjs")
    stamp = sha256(b"".join([sources, *map(Path.read_bytes, inputs)])).hexdigest().encode()
    results = _read(kept, stamp)
    if not results:
        results = _compile(runtime, sources)
        _keep(kept, stamp, results)
    return {_NAMES[name]: content for name, content in results.items()}


def _sources() -> bytes:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for address, path in sorted(python_files().items()):
            content = path.read_bytes()
            entry = tarfile.TarInfo(address.removeprefix("py/"))
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    return packed.getvalue()


def _compile(runtime: Path, sources: bytes) -> dict[str, bytes]:
    node = shutil.which("node")
    if not node:
        raise CommandError("Building from changed sources needs Node.js, which is not on the PATH.")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "sources.tar").write_bytes(sources)
        command = [
            node,
            *map(str, (_HERE / "compile.mjs", runtime, folder / "sources.tar", folder)),
        ]
        run = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if run.returncode:
            cause = "\n".join(run.stderr.strip().splitlines()[-4:])[-600:]
            raise CommandError(f"The browser’s Python could not be compiled:\n{cause}")
        return {name: (folder / name).read_bytes() for name in _NAMES}


def _read(kept: Path, stamp: bytes) -> dict[str, bytes] | None:
    try:
        with zipfile.ZipFile(kept) as archive:
            if archive.comment == stamp:
                return {name: archive.read(name) for name in _NAMES}
    except (OSError, KeyError, zipfile.BadZipFile):
        pass
    return None


def _keep(kept: Path, stamp: bytes, results: dict[str, bytes]) -> None:
    # Moved into place whole, since two builds may run at once.
    draft = kept.with_suffix(f".{os.getpid()}")
    try:
        kept.parent.mkdir(exist_ok=True)
        with zipfile.ZipFile(draft, "w") as archive:
            archive.comment = stamp
            for name, content in results.items():
                archive.writestr(zipfile.ZipInfo(name), content)
        draft.replace(kept)
    except OSError:
        # A read-only copy can still build. It only compiles each time.
        pass
