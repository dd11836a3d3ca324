// The worker that runs Python, so that a long search leaves the page alive. See python.js.

// zipimport compiles a module's source twice, and looking for garbage among imports finds none.
const PYTHON_SET_UP = `
import functools, gc, sys, zipimport
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
gc.set_threshold(200_000)
sys.path.insert(0, "/app")
`;

/** @typedef {{url: string, size: number, sha256: string}} Source */

/** @type {(file: Blob) => Promise<ArrayBuffer>} A host may have unzipped it on the way. */
async function unzipped(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file.arrayBuffer();
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {(content: ArrayBuffer, source: Source) => Promise<boolean>} Only a page on https can tell. */
async function isIntact(content, { sha256 }) {
  if (!crypto.subtle) return true;
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content)))) === sha256;
}

/** @type {(source: Source, cache: Cache | undefined, heard?: (bytes: number) => void) => Promise<ArrayBuffer>} */
async function downloaded(source, cache, heard) {
  const kept = await cache?.match(source.url).catch(() => undefined);
  if (kept) {
    heard?.(source.size);
    return unzipped(await kept.blob());
  }
  const response = await fetch(source.url);
  if (!response.ok || !response.body) throw new Error(`${source.url} gave the status ${response.status}`);
  const chunks = [];
  let bytes = 0;
  for (let reader = response.body.getReader(), read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    heard?.(Math.min(source.size, (bytes += read.value.length)));
  }
  const file = new Blob(chunks);
  const content = await unzipped(file);
  if (!(await isIntact(content, source))) throw new Error(`${source.url} is damaged`);
  cache?.put(source.url, new Response(file)).catch(() => {}); // the disk may be full
  return content;
}

/** @type {(name: string, sources: Source[]) => Promise<Cache | undefined>} What older builds left is dropped. */
async function openCache(name, sources) {
  try {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) if (!sources.some(({ url }) => url === request.url)) await cache.delete(request);
    return cache;
  } catch {
    return undefined; // on http, or in a private window, the browser's own cache has to do
  }
}

/** @param {unknown} error */
const reportFailure = (error) => postMessage({ kind: "failed", why: String(error) });

/** @type {(id?: string, ticket?: number) => void} Answers in Python's place: a widget if it asked, and the page. */
function refuseExport(id, ticket) {
  const error = "The fonts for this file did not load. Check your connection, and try again.";
  const replies = [{ kind: "comm_msg", id, data: { method: "custom", content: { ticket, error } } }, { kind: "reply", data: { error } }];
  for (const reply of replies) postMessage({ kind: "said", text: JSON.stringify(reply) });
}

/** @param {{sources: Record<string, Source>, pages: object, home: string, life: number}} site */
async function loadPython({ sources, pages, home, life }) {
  const cache = await openCache(`gametree ${home}`, Object.values(sources));
  const needed = Object.entries(sources).filter(([key]) => key !== "export");
  const total = needed.reduce((sum, [, { size }]) => sum + size, 0);
  const received = new Map();
  let told = 0;
  /** @type {(key: string) => (bytes: number) => void} */
  const count = (key) => (bytes) => {
    const share = Math.floor((50 * [...received.set(key, bytes).values()].reduce((a, b) => a + b)) / total) / 50;
    if (share > told) postMessage({ kind: "progress", share: (told = share) });
  };
  const files = Object.fromEntries(needed.map(([key, source]) => [key, downloaded(source, cache, count(key))]));
  const arrived = Promise.all(Object.values(files));
  arrived.catch(reportFailure);

  // Pyodide gets the files that were checked here, with types that do not depend on the host.
  /** @type {(key: string) => Promise<any>} */
  const imported = async (key) => import(URL.createObjectURL(new Blob([await files[key]], { type: "text/javascript" })));
  const indexURL = `${home}runtime/`;
  const own = new Map([[`${indexURL}pyodide.asm.wasm`, files.wasm], [`${indexURL}python_stdlib.zip`, files.stdlib]]);
  const [usualFetch, instantiate] = [fetch, WebAssembly.instantiateStreaming];
  self.fetch = async (url) => (own.has(String(url)) ? new Response(await own.get(String(url)), { headers: { "Content-Type": "application/wasm" } }) : usualFetch(url));
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiate(...given);
    made.catch(reportFailure); // Pyodide would only log it, and wait for ever
    return made;
  };
  const [loader, glue, lock] = await Promise.all([imported("loader"), imported("glue"), files.lock]);
  const [pyodide, graphviz] = await Promise.all([
    loader.loadPyodide({ indexURL, createPyodideModule: glue.default, lockFileContents: new TextDecoder().decode(lock), env: { PYTHONDONTWRITEBYTECODE: "1" } }),
    imported("graphviz").then(({ Graphviz }) => Graphviz.load()),
  ]);

  /** @param {ArrayBuffer} archive */
  const unpack = (archive) => pyodide.unpackArchive(archive, "zip", { extractDir: "/app" });
  pyodide.runPython(PYTHON_SET_UP);
  unpack(await files.app);
  /** @type {(text: string, buffers: any) => void} */
  const send = (text, buffers) => postMessage({ kind: "said", text, buffers: buffers.toJs() });
  const receive = pyodide.pyimport("gametree.extras.site.host").start(JSON.stringify(pages), life, send, (/** @type {string} */ dot) => graphviz.layout(dot, "json0", "dot"));
  postMessage({ kind: "ready" });

  let canExport = false;
  return async (/** @type {any} */ message) => {
    const { action, given, ticket } = message.data?.content ?? message;
    if (action === "export" && given.suffix !== ".txt" && !canExport) {
      const fonts = await downloaded(sources.export, cache).catch(console.error);
      if (!fonts) return refuseExport(message.id, ticket);
      unpack(fonts);
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
      canExport = true;
    }
    receive(JSON.stringify(message));
  };
}

addEventListener("message", ({ data: site }) => {
  const loading = loadPython(site);
  /** @type {Promise<unknown>} */
  let last = loading.catch(reportFailure);
  addEventListener("message", ({ data }) => (last = last.then(async () => (await loading)(data)).catch(reportFailure)));
}, { once: true });
