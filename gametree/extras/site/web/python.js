// The page's end of the line to Python, and the widgets that Python opens. host.py is the other.
/* global html */
/* exported connectToPython */

/**
 * @typedef {{ok: boolean, error?: string, isStopped?: boolean, buffers?: any[], [more: string]: any}} Answer
 * @typedef {{kind: string, id: string, page: string, data: any}} Said
 */

/** @type {Map<string, Promise<any>>} */
const widgetModules = new Map();

/** @type {(code: string, css: string) => Promise<any>} */
function widgetModule(code, css) {
  if (!widgetModules.has(code)) {
    document.getElementById("site-css")?.before(html("style", {}, css));
    widgetModules.set(code, import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))));
  }
  return /** @type {Promise<any>} */ (widgetModules.get(code));
}

/**
 * As much of anywidget's model as our widgets use. It also fires "saved" after a change made here.
 * @param {Record<string, any>} traits
 * @param {(data: object) => void} send
 */
function createModel(traits, send) {
  /** @type {[string, Function][]} */
  let listeners = [];
  /** @type {Record<string, any>} */
  let unsaved = {};
  let unechoed = 0;
  /** @type {(event: string, ...given: unknown[]) => void} */
  const fire = (event, ...given) => listeners.filter(([name]) => name === event).forEach(([, listener]) => listener(...given));

  /** @param {Record<string, any>} changes All are made before any is told of. */
  function take(changes) {
    const names = Object.keys(changes).filter((name) => traits[name] !== changes[name]);
    Object.assign(traits, changes);
    for (const name of names) fire(`change:${name}`);
  }

  return {
    get: (/** @type {string} */ name) => traits[name],
    set(/** @type {string} */ name, /** @type {unknown} */ value) {
      if (traits[name] !== value) take({ [name]: (unsaved[name] = value) });
    },
    save_changes() {
      if (!Object.keys(unsaved).length) return;
      send({ method: "update", state: unsaved });
      unsaved = {};
      unechoed += 1;
      fire("saved");
    },
    send: (/** @type {object} */ content) => send({ method: "custom", content }),
    on: (/** @type {string} */ event, /** @type {Function} */ listener) => void listeners.push([event, listener]),
    off(/** @type {string} */ event, /** @type {Function} */ listener) {
      listeners = listeners.filter(([name, other]) => name !== event || other !== listener);
    },
    hear(/** @type {any} */ { method, state, content }, /** @type {unknown[]} */ buffers) {
      if (method === "custom") fire("msg:custom", content, buffers);
      // The last echo settles a change that crossed one of Python's. Earlier ones are out of date.
      else if (method === "update" || --unechoed === 0) take(state);
    },
  };
}

/**
 * @param {any} config As build.py writes it.
 * @param {{state: (page: string, state: any) => void, status: () => void}} hooks
 */
function connectToPython(config, hooks) {
  /** @type {Map<string, ReturnType<typeof createModel>>} */
  const models = new Map();
  /** @type {((answer: Answer) => void)[]} Python gives every message one reply, in order. */
  const waiting = [];
  /** @type {object[]} What has been posted to a Python that has yet to load. */
  let held = [];
  const status = { share: 0, isReady: false, failure: "", busySince: 0 };
  /** @type {Worker | undefined} */
  let worker;
  let [first, life] = [config.first, 1];
  /** @type {Promise<unknown>} */
  let turn = Promise.resolve();
  let isReplaying = false; // Python is saying what the page has already been told

  /** @type {(said: Said, buffers?: unknown[]) => void} */
  function hear({ kind, id, page, data }, buffers = []) {
    if (kind === "reply") {
      isReplaying = false;
      waiting.shift()?.({ ...data, buffers, ok: data.error === undefined });
      status.busySince = waiting.length ? performance.now() : 0;
      hooks.status();
    } else if (isReplaying) return;
    else if (kind === "state") hooks.state(page, data);
    else if (kind === "comm_open") models.set(id, createModel(data.state, (sent) => models.has(id) && post({ id, data: sent })));
    else if (kind === "comm_close") models.delete(id);
    else models.get(id)?.hear(data, buffers);
  }

  /** @type {typeof hear} A widget's change is painted before the rest of the page follows it. */
  function hearInTurn(said, buffers) {
    const born = life;
    const painted = () => new Promise((done) => [requestAnimationFrame(() => setTimeout(done)), setTimeout(done, 100)]); // a hidden tab has no frames
    if (said.kind === "state") turn = turn.then(painted);
    turn = turn.then(() => born === life && hear(said, buffers)).catch(reportError);
  }

  /** @param {string} why */
  function fail(why) {
    console.error(why);
    if (worker) worker.onmessage = null;
    worker?.terminate();
    status.failure ||= why;
    hooks.status();
  }

  /** After a failure to load it can be called again, and nothing that was asked meanwhile is lost. */
  function start() {
    Object.assign(status, { share: 0, isReady: false, failure: "", busySince: 0 });
    const home = new URL(".", location.href).href;
    const sources = Object.entries(config.sources).map(([key, source]) => [key, { ...source, url: new URL(source.url, home).href }]);
    try {
      worker = new Worker(config.worker, { type: "module" });
    } catch (error) {
      return fail(String(error));
    }
    worker.onerror = ({ message }) => fail(message ?? `${config.worker} did not load`);
    worker.onmessage = ({ data }) => {
      if (data.kind === "said") return hearInTurn(JSON.parse(data.text), data.buffers);
      if (data.kind === "failed") return fail(data.why);
      if (data.kind === "progress") status.share = data.share;
      else Object.assign(status, { isReady: true, busySince: waiting.length ? performance.now() : 0 });
      hooks.status();
    };
    worker.postMessage({ sources: Object.fromEntries(sources), pages: config.pages, home, life });
    for (const message of held) worker.postMessage(message);
    hooks.status();
  }

  /** @type {(message: object) => Promise<Answer>} Until Python has loaded, the worker holds it. */
  function post(message) {
    first = null;
    if (!status.isReady) held.push(message);
    worker?.postMessage(message);
    status.busySince ||= performance.now();
    const answer = new Promise((settle) => waiting.push(settle));
    hooks.status();
    return answer;
  }

  /** @type {(page: string, action: string, given?: object) => Promise<Answer>} */
  async function call(page, action, given = {}) {
    const request = { page, action, given };
    const known = JSON.stringify(request) === JSON.stringify(first?.request) && first.messages;
    const answer = post(request);
    if (!known) return answer;
    for (const said of known) hear(said);
    isReplaying = true;
    return { ok: true };
  }

  /** Without special headers Python cannot be interrupted, so it is ended and started again. */
  function restart() {
    if (worker) worker.onmessage = null;
    worker?.terminate();
    models.clear();
    [held, life, isReplaying] = [[], life + 1, false];
    for (const settle of waiting.splice(0)) settle({ ok: false, isStopped: true });
    start();
  }

  /** @type {(id: string, parent: HTMLElement) => Promise<() => void>} Resolves to a function that removes the view. */
  async function show(id, parent) {
    const model = models.get(id);
    if (!model) return () => {};
    /** @type {HTMLElement} */
    const el = parent.appendChild(html("div", { class: "site-widget" }));
    const code = model.get("_esm");
    const cleanUp = code ? (await widgetModule(code, model.get("_css") ?? "")).default.render({ model, el }) : showChildren(model, el);
    return () => {
      cleanUp?.();
      el.remove();
    };
  }

  /** @type {(model: ReturnType<typeof createModel>, el: HTMLElement) => () => void} A VBox. */
  function showChildren(model, el) {
    /** @type {Map<string, Promise<() => void>>} */
    const views = new Map();
    function draw(/** @type {string[]} */ children) {
      for (const [child, view] of views) if (!children.includes(child) && views.delete(child)) view.then((remove) => remove());
      for (const child of children) if (!views.has(child)) views.set(child, show(child.replace("IPY_MODEL_", ""), el));
    }
    model.on("change:children", () => draw(model.get("children")));
    draw(model.get("children") ?? []);
    return () => draw([]);
  }

  return { start, call, restart, show, status, modelOf: (/** @type {string} */ id) => models.get(id) };
}
