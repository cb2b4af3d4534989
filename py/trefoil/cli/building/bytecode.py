"""Compiles the app, and as much of the standard library as it can reach. Runs inside Pyodide."""

import sys

#: What Pyodide needed in order to start, noted before this script imports any more.
AT_START = tuple(sys.modules)

import ast  # noqa: E402
import gzip  # noqa: E402
import io  # noqa: E402
import marshal  # noqa: E402
import tarfile  # noqa: E402
import zipfile  # noqa: E402
from collections.abc import Iterable, Iterator  # noqa: E402
from importlib.util import MAGIC_NUMBER, resolve_name  # noqa: E402
from pathlib import Path  # noqa: E402

#: Imported by PyScript's own Python, or from C, where no search of the sources can see it.
UNSEEN = (
    "asyncio base64 html inspect json pathlib pickle pyodide.code pyodide.ffi.wrappers"
    " _pylong _strptime copyreg linecache traceback warnings"
)
#: Codecs are found by name, from a file's contents for example, so all of them stay.
WHOLE_PACKAGES = ("encodings",)
#: The library imports these only inside its self-tests, prompts and network code. They are left
#: out unless the app imports them, or a module that cannot load without them.
UNLESS_NEEDED = (
    "_pyrepl _pydatetime _pydecimal argparse concurrent.futures.interpreter"
    " concurrent.futures.process doctest email ftplib getopt http importlib.metadata"
    " multiprocessing optparse pdb pydoc statistics tarfile unittest urllib.request webbrowser xml"
)
#: Starting makes many objects and little garbage. index.html and worker.js turn this back on.
AT_EACH_START = "import gc; gc.disable()"


def imports_of(tree: ast.AST, package: str, is_lazy: bool = False) -> Iterator[tuple[str, bool]]:
    """Each name that might be a module, and whether the importer can load without it."""
    for node in ast.iter_child_nodes(tree):
        if isinstance(node, ast.Import):
            yield from ((alias.name, is_lazy) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from ((f"{module}.{alias.name}", is_lazy) for alias in node.names)
        elif not isinstance(node, ast.expr):
            may_not_run = isinstance(
                node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ExceptHandler
            ) or (isinstance(node, ast.If) and "__main__" in ast.unparse(node.test))
            yield from imports_of(node, package, is_lazy or may_not_run)


def reachable(library: dict[str, bytes], wanted: Iterable[str]) -> dict[str, ast.Module]:
    """The library's files that these modules lead to, parsed."""
    paths = {_module_at(path): path for path in library if path.endswith(".py")}
    optional = tuple(f"{name}." for name in UNLESS_NEEDED.split())
    waiting = [*wanted, *(name for name in paths if name.startswith(WHOLE_PACKAGES))]
    found: dict[str, ast.Module] = {}
    while waiting:
        name = waiting.pop()
        if "." in name:
            waiting.append(name.rpartition(".")[0])
        path = paths.get(name)
        if path and path not in found:
            found[path] = ast.parse(library[path], path)
            for other, is_lazy in imports_of(found[path], _package_at(path)):
                if not (is_lazy and f"{other}.".startswith(optional)):
                    waiting.append(other)
    return found


def _module_at(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _package_at(path: str) -> str:
    return path.rpartition("/")[0].replace("/", ".")


def _bytecode(tree: ast.Module, path: str, optimize: int) -> bytes:
    code = compile(tree, path, "exec", dont_inherit=True, optimize=optimize)
    # The rest of the header describes a source file, and none is shipped.
    return MAGIC_NUMBER + bytes(12) + marshal.dumps(code)


def _library(trees: dict[str, ast.Module]) -> bytes:
    """Not compressed, since the browser unpacks the whole archive faster than Python would."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, tree in sorted(trees.items()):
            # Pyodide reads its own docstrings as it starts. Nothing reads the others.
            content = _bytecode(tree, path, 0 if "pyodide" in path else 2)
            archive.writestr(zipfile.ZipInfo(f"{path}c"), content)
    return packed.getvalue()


def _write_archive(files: dict[str, bytes]) -> None:
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        for path, content in sorted(files.items()):
            if len(path) > tarfile.LENGTH_NAME:
                raise ValueError(f"{path} is too long a name for static/python.js to unpack")
            entry = tarfile.TarInfo(path)
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))
    Path("python.bin").write_bytes(gzip.compress(packed.getvalue(), mtime=0))


def main() -> None:
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as stock:
        library = {path: stock.read(path) for path in stock.namelist()}
    wanted, app = [*AT_START, *UNSEEN.split()], {}
    with tarfile.open("sources.tar") as sources:
        for entry in sources:
            content = file.read() if (file := sources.extractfile(entry)) else b""
            if entry.name.endswith(".py"):
                tree = ast.parse(content, entry.name)
                wanted += (name for name, _ in imports_of(tree, _package_at(entry.name)))
                app[f"{entry.name}c"] = _bytecode(tree, entry.name, 0)
            else:
                app[entry.name] = content
    trees = reachable(library, wanted) | {"sitecustomize.py": ast.parse(AT_EACH_START)}
    _write_archive(app | {"python_stdlib.zip": _library(trees)})


if __name__ == "__main__":
    main()
