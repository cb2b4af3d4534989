// Starts Pyodide from files that the caller opens, so that one way serves a site, the one file and
// the worker. It imports nothing by name, since it may itself be loaded from a data: address.

const FOLDER = "https://pyodide.invalid/";
const HOME = "/home/pyodide";
const LIBRARY = "python_stdlib.zip";
const WASM = "pyodide.asm.wasm";
const WRITES_PYSCRIPT = '_Path("./pyscript/__init__.py")';
const TAR_BLOCK = 512;

/**
 * `load` imports one of the edition's modules, and `open` gives a Response for any other file.
 * A built edition has an `archive`, the promise of python.bin. Its page has also begun to get the
 * WebAssembly `compiled`, and holds Python back until it `mayStart`.
 */
export async function loadPython({ load, open, archive, compiled, mayStart }) {
  const files = archive ? archive.then(unpack) : new Map();
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    load("vendor/pyodide/pyodide.mjs"),
    load("vendor/pyodide/pyodide.asm.mjs"),
  ]);

  async function answer(name) {
    if (archive && name === LIBRARY) return new Response((await files).get(name));
    // The WebAssembly goes through `instantiate`, below.
    return name === WASM ? new Response() : open(`vendor/pyodide/${name}`);
  }

  async function fsInit(FS) {
    for (const [path, content] of await files) writeFile(FS, path, content);
    await mayStart;
  }

  async function instantiate(imports) {
    // From its bytes, since not every server knows its type.
    compiled ??= WebAssembly.compile(await (await open(`vendor/pyodide/${WASM}`)).arrayBuffer());
    const module = await compiled;
    return { module, instance: await WebAssembly.instantiate(module, imports) };
  }

  // Pyodide takes addresses, not files, so it is given a folder that only this fetch can reach.
  const plainFetch = globalThis.fetch;
  const plainInstantiate = WebAssembly.instantiateStreaming;
  globalThis.fetch = (address, options) =>
    String(address).startsWith(FOLDER)
      ? answer(String(address).slice(FOLDER.length))
      : plainFetch(address, options);
  try {
    return await new Promise((resolve, reject) => {
      // If its WebAssembly is damaged, or memory is short, Pyodide only warns, and waits for ever.
      WebAssembly.instantiateStreaming = (response, imports) => {
        const instance = instantiate(imports);
        instance.catch(reject);
        return instance;
      };
      Promise.resolve(files).catch(reject);
      loadPyodide({ indexURL: FOLDER, createPyodideModule, fsInit }).then(resolve, reject);
    });
  } finally {
    WebAssembly.instantiateStreaming = plainInstantiate;
    globalThis.fetch = plainFetch;
  }
}

/** PyScript calls this, because a built page names this module as its interpreter. */
export async function loadPyodide() {
  const python = await globalThis.trefoil.python;
  const run = python.runPythonAsync;
  // PyScript's first script writes out its own package as source. The archive has it compiled.
  python.runPythonAsync = async (code, options) =>
    code.includes(WRITES_PYSCRIPT) ? undefined : run(code, options);
  return python;
}

export function writeFile(FS, name, content) {
  const path = `${HOME}/${name}`;
  FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  FS.writeFile(path, content, { canOwn: true });
}

/** The files of a gzipped tar. Python's own tarfile takes longer to import than this to run. */
async function unpack(response) {
  const stream = response.body.pipeThrough(new DecompressionStream("gzip"));
  const tar = new Uint8Array(await new Response(stream).arrayBuffer());
  const decoder = new TextDecoder();
  const field = (start, size) => decoder.decode(tar.subarray(start, start + size)).split("\0")[0];
  const files = new Map();
  for (let header = 0; tar[header];) {
    const size = parseInt(field(header + 124, 12), 8);
    const start = header + TAR_BLOCK;
    files.set(field(header, 100), tar.subarray(start, start + size));
    header = start + Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
  return files;
}
