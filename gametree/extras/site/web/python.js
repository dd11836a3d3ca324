// The page's end of the line to Python, which runs in worker.js. host.py is the other end.
/* global createModel */
/* exported connectToPython */

/**
 * @typedef {{ok: boolean, error?: string, [more: string]: any}} Answer
 * @typedef {{share: number, isReady: boolean, hasFailed: boolean, busySince: number}} Status
 *   `share` is the part of the download that has arrived. `busySince` is 0 while Python has no work.
 */

/**
 * @param {any} config As build.py writes it.
 * @param {(page: string, state: any) => void} onState
 * @param {(status: Status) => void} onStatus
 */
function connectToPython(config, onState, onStatus) {
  /** @type {Map<string, Model>} */
  const models = new Map();
  /** @type {{message: object, settle: (answer: Answer) => void}[]} Python answers each one, in order. */
  const waiting = [];
  const status = { share: 0, isReady: false, hasFailed: false, busySince: 0 };
  /** @type {Worker | undefined} */
  let worker;
  let first = config.first; // a request whose answer is known, for as long as nothing else has been sent
  let life = 1;
  let isRepeating = false; // Python is saying what the page already knows from `first`

  const report = (/** @type {Partial<Status>} */ changes) => onStatus(Object.assign(status, changes));
  const restartClock = () => report({ busySince: waiting.length ? performance.now() : 0 });

  /** @type {(said: {kind: string, to: string, data: any}, buffers?: unknown[]) => void} */
  function hear({ kind, to, data }, buffers = []) {
    if (kind === "reply") {
      isRepeating = false;
      waiting.shift()?.settle({ ...data, ok: data.error === undefined });
      restartClock();
    } else if (isRepeating) return;
    else if (kind === "state") onState(to, data);
    else if (kind === "comm_msg") models.get(to)?.hear(data, buffers);
    else if (kind === "comm_close") models.delete(to);
    else models.set(to, createModel(data, (sent) => models.has(to) && post({ id: to, data: sent })));
  }

  function stop() {
    if (worker) worker.onmessage = null;
    worker?.terminate();
  }

  /** @param {unknown} why */
  function fail(why) {
    console.error(why);
    stop();
    report({ hasFailed: true });
  }

  /** After a failure to load, this can be called again, and nothing that was asked meanwhile is lost. */
  function start() {
    report({ share: 0, isReady: false, hasFailed: false });
    try {
      worker = new Worker(config.worker, { type: "module" });
    } catch (error) {
      return fail(error);
    }
    worker.onerror = ({ message }) => fail(message ?? `${config.worker} did not load`);
    worker.onmessage = ({ data }) => {
      if (data.text) hear(JSON.parse(data.text), data.buffers);
      else if (data.failure) fail(data.failure);
      else {
        report(data);
        restartClock();
      }
    };
    worker.postMessage({ sources: config.sources, pages: config.pages, home: new URL(".", location.href).href, life });
    for (const { message } of waiting) worker.postMessage(message);
  }

  /** @type {(message: object) => Promise<Answer>} Until Python has loaded, the worker holds the message. */
  function post(message) {
    first = null;
    worker?.postMessage(message);
    report({ busySince: status.busySince || performance.now() });
    return new Promise((settle) => waiting.push({ message, settle }));
  }

  /** @type {(page: string, action: string, given?: object) => Promise<Answer>} */
  async function call(page, action, given = {}) {
    const request = { page, action, given };
    const known = JSON.stringify(request) === JSON.stringify(first?.request) && first.messages;
    const answer = post(request);
    if (!known) return answer;
    for (const said of known) hear(said);
    isRepeating = true;
    return { ok: true };
  }

  /** Without special headers Python cannot be interrupted, so it is ended and started again. */
  function restart() {
    stop();
    models.clear();
    life += 1;
    isRepeating = false;
    for (const { settle } of waiting.splice(0)) settle({ ok: false, error: "This was stopped before it had finished." });
    start();
  }

  return { start, call, restart, status, models };
}
