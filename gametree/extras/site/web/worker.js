// The worker that runs Python, so that a long search leaves the page alive. See python.js.

// zipimport would compile a module's source twice, and looking for garbage among imports finds none.
const PYTHON_SET_UP = `
import functools, gc, sys, zipimport
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
gc.set_threshold(200_000)
sys.path.insert(0, "/app")
`;

/** @typedef {{url: string, size: number, sha256: string}} Source */

const reportFailure = (/** @type {unknown} */ error) => postMessage({ failure: String(error) });

/** @type {(file: Blob) => Promise<ArrayBuffer>} A host may have unzipped the file on the way. */
async function unzip(file) {
  const [first, second] = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return file.arrayBuffer();
  return new Response(file.stream().pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {(content: ArrayBuffer) => Promise<string>} */
async function checksum(content) {
  return btoa(String.fromCharCode(...new Uint8Array(await crypto.subtle.digest("SHA-256", content))));
}

/** @type {(source: Source, cache?: Cache, onBytes?: (bytes: number) => void) => Promise<ArrayBuffer>} */
async function download({ url, sha256 }, cache, onBytes) {
  const cached = await cache?.match(url).catch(() => undefined);
  const response = cached ?? (await fetch(url));
  if (!response.ok || !response.body) throw new Error(`${url} gave the status ${response.status}`);
  const chunks = [];
  const reader = response.body.getReader();
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    chunks.push(read.value);
    onBytes?.(read.value.length);
  }
  const file = new Blob(chunks);
  const content = await unzip(file);
  if (cached) return content;
  // Only a page on https can work out a checksum.
  if (crypto.subtle && (await checksum(content)) !== sha256) throw new Error(`${url} is damaged`);
  cache?.put(url, new Response(file)).catch(() => {}); // the disk may be full
  return content;
}

/** @type {(name: string, urls: string[]) => Promise<Cache | undefined>} Drops what older builds left. */
async function openCache(name, urls) {
  try {
    const cache = await caches.open(name);
    for (const request of await cache.keys()) if (!urls.includes(request.url)) await cache.delete(request);
    return cache;
  } catch {
    return undefined; // on http, or in a private window, the browser's own cache has to do
  }
}

/** @type {(sources: Record<string, Source>, cache?: Cache) => Record<string, Promise<ArrayBuffer>>} */
function downloadAll(sources, cache) {
  const total = Object.values(sources).reduce((sum, { size }) => sum + size, 0);
  let received = 0;
  const shareNow = () => Math.floor((50 * received) / total) / 50; // in steps, so that the page is seldom redrawn
  function onBytes(/** @type {number} */ bytes) {
    const before = shareNow();
    received += bytes;
    if (shareNow() > before) postMessage({ share: shareNow() });
  }
  const files = Object.entries(sources).map(([key, source]) => [key, download(source, cache, onBytes)]);
  Promise.all(files.map(([, file]) => file)).catch(reportFailure);
  return Object.fromEntries(files);
}

/** @type {(file: Promise<ArrayBuffer>) => Promise<any>} */
const importFile = async (file) => import(URL.createObjectURL(new Blob([await file], { type: "text/javascript" })));

/** @type {(files: Record<string, Promise<ArrayBuffer>>, indexURL: string) => Promise<any>} */
async function startPyodide(files, indexURL) {
  // Pyodide fetches two files itself. It gets those that were checked here, with the type that it needs.
  const own = { [`${indexURL}pyodide.asm.wasm`]: files.wasm, [`${indexURL}python_stdlib.zip`]: files.stdlib };
  const headers = { "Content-Type": "application/wasm" };
  const usualFetch = fetch;
  self.fetch = async (url) => (String(url) in own ? new Response(await own[String(url)], { headers }) : usualFetch(url));
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const made = instantiate(...given);
    made.catch(reportFailure); // Pyodide would only log the error, and wait for ever
    return made;
  };
  const [loader, glue, lock] = await Promise.all([importFile(files.loader), importFile(files.glue), files.lock]);
  const options = { lockFileContents: new TextDecoder().decode(lock), env: { PYTHONDONTWRITEBYTECODE: "1" } };
  return loader.loadPyodide({ indexURL, createPyodideModule: glue.default, ...options });
}

/** @type {(to: string, ticket: number) => void} Answers a widget and the page, in Python's place. */
function refuseExport(to, ticket) {
  const error = "The fonts for this file did not load. Check your connection, and try again.";
  postMessage({ text: JSON.stringify({ kind: "comm_msg", to, data: { method: "custom", content: { ticket, error } } }) });
  postMessage({ text: JSON.stringify({ kind: "reply", data: { error } }) });
}

/**
 * Resolves to the function that gives Python a message.
 * @param {{sources: Record<string, Source>, pages: object, home: string, life: number}} site
 */
async function loadPython({ sources, pages, home, life }) {
  for (const source of Object.values(sources)) source.url = new URL(source.url, home).href;
  const cache = await openCache(`gametree ${home}`, Object.values(sources).map(({ url }) => url));
  const { export: fontSource, ...needed } = sources;
  const files = downloadAll(needed, cache);
  const [pyodide, graphviz] = await Promise.all([
    startPyodide(files, `${home}runtime/`),
    importFile(files.graphviz).then(({ Graphviz }) => Graphviz.load()),
  ]);
  pyodide.registerJsModule("graphviz_js", { layout: (/** @type {string} */ dot) => graphviz.layout(dot, "json0", "dot") });
  pyodide.runPython(PYTHON_SET_UP);
  pyodide.unpackArchive(await files.app, "zip", { extractDir: "/app" });
  /** @type {(text: string, buffers: any) => void} */
  const send = (text, buffers) => postMessage({ text, buffers: buffers.toJs() });
  const receive = pyodide.pyimport("gametree.extras.site.host").start(JSON.stringify(pages), life, send);
  postMessage({ isReady: true });

  let hasFonts = false;
  return async (/** @type {any} */ message) => {
    if (message.data?.content?.action === "export" && !hasFonts) {
      const fonts = await download(fontSource, cache).catch(console.error);
      if (!fonts) return refuseExport(message.id, message.data.content.ticket);
      pyodide.unpackArchive(fonts, "zip", { extractDir: "/app" });
      pyodide.runPython("import importlib; importlib.invalidate_caches()");
      hasFonts = true;
    }
    receive(JSON.stringify(message));
  };
}

// The first message describes the site. The later ones wait for Python, and are taken in order.
self.onmessage = ({ data: site }) => {
  const loading = loadPython(site);
  /** @type {Promise<unknown>} */
  let last = loading.catch(reportFailure);
  self.onmessage = ({ data }) => (last = last.then(async () => (await loading)(data)).catch(reportFailure));
};
