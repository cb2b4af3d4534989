// Keeps one whole release for use offline. `trefoil build` puts RELEASE above this line: its `name`,
// the hash of each of its `files`, and the same for the solved `table`, which is kept only once used.
// A folder is named after its content, so a page of one release never gets a file of another.

const { scope } = registration;
// All of an owner's GitHub Pages sites share one list of caches.
const CACHE = `trefoil:${scope}`;
const PAGE = `${scope}index.html?${RELEASE.name}`;
const TRIES = ["force-cache", "reload"];
const MARKS_OF_A_VERSION = ["ETag", "Last-Modified", "Content-Length", "Content-Type"];

async function hashOf(response) {
  const digest = await crypto.subtle.digest("SHA-256", await response.arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest)));
}

async function keepFile(cache, name, hash, distrust) {
  const kept = await cache.match(scope + name);
  if (kept && (!distrust || (await hashOf(kept)) === hash)) return;
  for (const mode of TRIES) {
    const response = await fetch(scope + name, { cache: mode });
    if (response.ok && (await hashOf(response.clone())) === hash) {
      return cache.put(scope + name, response);
    }
  }
  throw new Error(`${name} is missing or damaged`);
}

// Some hosts add to a page, so it is known by the release that it names rather than by its hash.
async function keepPage(cache) {
  if (await cache.match(PAGE)) return;
  const text = await (await fetch(`${scope}index.html`, { cache: "no-cache" })).text();
  if (!text.includes(RELEASE.name)) throw new Error("The page belongs to another release");
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await cache.put(PAGE, new Response(text, { headers }));
}

// `distrust` also checks what is already there, since the page adds what it has downloaded.
async function keepRelease(distrust) {
  const cache = await caches.open(CACHE);
  const files = Object.entries(RELEASE.files);
  await Promise.all(files.map(([name, hash]) => keepFile(cache, name, hash, distrust)));
  await keepPage(cache);
}

// Another tab may still be running an older release, and a newer one may be on its way.
async function dropOtherReleases() {
  const tabs = await clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter((tab) => tab.url.startsWith(scope)).length > 1) return;
  const cache = await caches.open(CACHE);
  for (const { url } of await cache.keys()) {
    if (registration.installing || registration.waiting) return;
    const name = url.slice(scope.length);
    if (url !== PAGE && !(name in RELEASE.files) && !(name in RELEASE.table)) {
      await cache.delete(url);
    }
  }
}

// Anything on the same origin can empty the cache, so the page asks before it promises.
async function check(page, release) {
  await clients.claim();
  const isWhole = await keepRelease(false).then(
    () => true,
    () => false,
  );
  if (isWhole && release === RELEASE.name) await dropOtherReleases();
  page.postMessage({ release: RELEASE.name, isWhole });
}

// A browser keeps compiled WebAssembly beside the copy that it ran, and on the first visit that was
// the one in its ordinary cache. So that goes first, while it is the twin of the checked copy.
async function alreadyCompiled(address, kept) {
  const options = { cache: "only-if-cached", mode: "same-origin" };
  const other = await fetch(address, options).catch(() => undefined);
  const agrees = (mark) => other.headers.get(mark) === kept.headers.get(mark);
  return other?.ok && MARKS_OF_A_VERSION.every(agrees) ? other : kept;
}

async function answer(event, name) {
  const isPage = name === "" || name === "index.html";
  const key = isPage ? PAGE : scope + name;
  const options = { cacheName: CACHE, ignoreVary: true };
  const kept = await caches.match(key, options).catch(() => undefined);
  if (kept) return name.endsWith(".wasm") ? alreadyCompiled(key, kept) : kept;
  const response = await fetch(event.request);
  if (response.ok && name in RELEASE.table) event.waitUntil(keepPiece(name, response.clone()));
  return response;
}

async function keepPiece(name, response) {
  if ((await hashOf(response.clone())) !== RELEASE.table[name]) return;
  await (await caches.open(CACHE)).put(scope + name, response);
}

addEventListener("install", (event) => event.waitUntil(keepRelease(true)));

addEventListener("message", (event) => {
  if (event.data.ask === "switch") event.waitUntil(skipWaiting());
  if (event.data.ask === "check") event.waitUntil(check(event.source, event.data.release));
});

addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  const name = url.slice(scope.length).split(/[?#]/)[0];
  const isOurs = /^(index\.html|manifest\.json|(app|runtime|table)-[0-9a-f]+\/.+)?$/.test(name);
  if (method === "GET" && url.startsWith(scope) && isOurs) event.respondWith(answer(event, name));
});
