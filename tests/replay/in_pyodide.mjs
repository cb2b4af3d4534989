// Runs a Python file in Pyodide, under this process's PYTHONHASHSEED.
// Usage: node in_pyodide.mjs PYODIDE_MJS FOLDER_THAT_HOLDS_TREFOIL FILE
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [runtime, packages, file] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(runtime));
const { PYTHONHASHSEED } = process.env;
const python = await loadPyodide({
  env: { PYTHONHASHSEED, PYTHONPATH: "/packages", PYTHONDONTWRITEBYTECODE: "1" },
  stdout: console.log,
});
python.mountNodeFS("/packages", packages);
python.runPython("import importlib; importlib.invalidate_caches()");
python.runPython(readFileSync(file, "utf8"));
