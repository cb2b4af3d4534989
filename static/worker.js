// A second Python, for thinking off the main thread. It is told once where its files are, and is
// sent pickled jobs. It answers each in turn with a pickled result, or with "" if the job failed.

async function start({ addresses, contents = {}, sources, table }) {
  async function open(name) {
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    const headers = { "Content-Type": type };
    if (name in contents) return new Response(contents[name], { headers });
    const response = await fetch(addresses[name]);
    if (!response.ok) throw new Error(`Could not load ${name}`);
    return new Response(response.body, { headers });
  }

  // Pyodide would wait for ever for a runtime that failed to arrive, so that is fetched first.
  const runtime = "vendor/pyodide/pyodide.asm.wasm";
  const load = (name) => import(addresses[name]);
  const [{ loadPython, writeFile }, wasm] = await Promise.all([load("python.js"), open(runtime)]);
  contents[runtime] = await wasm.arrayBuffer();
  const python = await loadPython({ load, open, archive: !sources && open("python.bin") });
  delete contents[runtime];
  await Promise.all(
    (sources ?? []).map(async (path) => {
      writeFile(python, path, new Uint8Array(await (await open(path)).arrayBuffer()));
    }),
  );
  // For web/browser/pieces.py.
  self.table = table;
  return python.runPython(`
    import gc, pickle
    gc.enable()
    lambda job: pickle.dumps(pickle.loads(bytes.fromhex(job))()).hex()
  `);
}

// Jobs may arrive before the files do.
let setUp;
const runner = new Promise((resolve) => (setUp = resolve)).then(start).catch((error) => {
  console.error(error);
  return () => "";
});

onmessage = async ({ data }) => {
  if (typeof data !== "string") return setUp(data);
  try {
    postMessage((await runner)(data));
  } catch (error) {
    console.error(error);
    postMessage("");
  }
};
