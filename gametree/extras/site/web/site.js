// The frame of the site: its tabs, its address, and what it says while Python loads or works.
/* global html, connectToPython, showWidget, siteButton, messageParts, storedValue, storeValue */
/* exported definePage, startSite */

/**
 * @typedef {object} PageTools
 * @property {any} data The page's `data`.
 * @property {(action: string, given?: object) => Promise<Answer>} call Runs its controller's `on_action`.
 * @property {HTMLElement} stage The page puts it somewhere. It shows the `widget` of the controller's state.
 * @property {() => Model | undefined} model That widget's model.
 * @property {(fields: Fields, isNewEntry?: boolean) => void} setAddress
 * @typedef {object} PageScript
 * @property {HTMLElement} element
 * @property {(fields: Fields) => Promise<Answer>} open Called when the page first shows, when Back or a
 *   link changes its address, and when Python has been started afresh. The stage shows its error.
 * @property {(state: any) => void} update Called with the controller's state whenever that changes.
 */

const SITE_PATIENCE = 1200; // milliseconds of work before Stop is offered
const LONGEST_ADDRESS = 500_000;
/** @type {Record<string, (tools: PageTools) => PageScript>} */
const pageScripts = {};

/** @type {(name: string, create: (tools: PageTools) => PageScript) => void} */
const definePage = (name, create) => void (pageScripts[name] = create);

/** @param {Status} status */
function failureText({ isReady }) {
  if (location.protocol === "file:") return "This page cannot work from a file on your disk. Open it from a web host.";
  if (isReady) return "That was too much for this browser, and the page has stopped. Your work is kept.";
  return "Part of this page did not load, so nothing new can be worked out. Check your connection, and that your browser is up to date.";
}

/** @param {Status} status */
function phaseOf({ hasFailed, isReady, busySince }) {
  if (hasFailed) return "failed";
  if (!isReady) return "loading";
  return busySince ? "busy" : "ready";
}

/** @param {() => void} restart */
function createStatusBar(restart) {
  const words = html("span", { role: "status" });
  const bar = html("progress", { max: 1, "aria-label": "Loading" });
  const stop = siteButton("Stop", restart);
  const why = html("span");
  const failure = html("div", { class: "site-failure", role: "alert" }, why, siteButton("Try again", restart));
  let timer = 0;

  /** @param {Status} status */
  function draw(status) {
    const phase = phaseOf(status);
    const patienceLeft = status.busySince + SITE_PATIENCE - performance.now();
    clearTimeout(timer);
    if (phase === "busy" && patienceLeft > 0) timer = setTimeout(draw, patienceLeft, status);
    stop.hidden = phase !== "busy" || patienceLeft > 0;
    let text = stop.hidden ? "" : "Still working…";
    if (phase === "loading") text = status.share < 1 ? "Loading…" : "Starting…";
    if (words.textContent !== text) words.textContent = text; // or a screen reader would repeat it
    bar.hidden = !text;
    if (status.isReady) bar.removeAttribute("value");
    else bar.value = 0.9 * status.share;
    failure.hidden = phase !== "failed";
    why.textContent = failureText(status);
    document.body.dataset.status = phase;
  }
  return { element: html("div", { class: "site-news" }, html("div", { class: "site-status" }, words, bar, stop), failure), draw };
}

/**
 * One page, with its link and its own address.
 * @param {string} name
 * @param {any} config
 * @param {ReturnType<typeof connectToPython>} python
 */
function createTab(name, config, python) {
  const link = html("a", {}, config.pages[name].title);
  const trouble = html("div", { class: "site-trouble", role: "alert" });
  const stage = html("div", { class: "site-stage" }, trouble);
  /** @type {Promise<() => void> | undefined} */
  let view;
  let widget = "";
  let shownHash = "";
  let openings = 0; // that Python has yet to answer
  let retry = 0;

  /** @param {Fields} fields Brackets and commas stay as they are, so that a tree can be read. */
  function hashOf(fields) {
    const needsName = name !== Object.keys(config.pages)[0] || !Object.keys(fields).length;
    const query = String(new URLSearchParams(needsName ? { page: name, ...fields } : fields));
    return `#${query.replace(/%(5B|5D|2C|2F|3A)/g, decodeURIComponent)}`;
  }

  /** @type {PageTools["setAddress"]} */
  function setAddress(fields, isNewEntry = false) {
    link.href = shownHash = hashOf(fields);
    storeValue(`address ${name}`, shownHash, "sessionStorage");
    clearTimeout(retry);
    if (page.element.hidden || location.hash === shownHash) return;
    try {
      history[isNewEntry ? "pushState" : "replaceState"](null, "", shownHash);
    } catch {
      retry = setTimeout(setAddress, 1000, fields, isNewEntry); // Safari limits how often it may change
    }
  }

  /** @param {string} id The old view stays until the new one is drawn. */
  function setWidget(id) {
    if (id === widget) return;
    const old = view;
    widget = id;
    view = showWidget(python.models, id, stage);
    Promise.all([old, view]).then(([remove]) => remove?.());
  }

  /** @param {string} message */
  function refuse(message) {
    setWidget("");
    trouble.replaceChildren(html("p", {}, ...messageParts(message)), html("a", { href: hashOf({}) }, "Start afresh"));
  }

  /** @param {any} state */
  function update(state) {
    trouble.replaceChildren();
    setWidget(state.widget);
    page.update(state);
  }

  /** @param {Fields} fields */
  async function open(fields) {
    if (shownHash === hashOf(fields) && (widget || openings)) return;
    link.href = shownHash = hashOf(fields);
    trouble.replaceChildren();
    openings += 1;
    const { error } = await page.open(fields);
    openings -= 1;
    if (error && !openings) refuse(error);
  }

  /** Python has lost its widgets. Returns whether this page is in view and was still being opened. */
  function forget() {
    shownHash = "";
    if (page.element.hidden) setWidget("");
    return !page.element.hidden && openings > 0;
  }

  const call = (/** @type {string} */ action, given = {}) => python.call(name, action, given);
  const model = () => python.models.get(widget);
  const page = pageScripts[name]({ data: config.pages[name].data, call, stage, model, setAddress });
  const before = String(storedValue(`address ${name}`, "sessionStorage"));
  link.href = before.startsWith("#") ? before : hashOf({});
  return { link, element: page.element, open, update, refuse, forget };
}

function startSite() {
  const config = JSON.parse(document.getElementById("site-config")?.textContent ?? "");
  const names = Object.keys(config.pages);
  const statusBar = createStatusBar(restart);
  const python = connectToPython(config, (name, state) => tabs[name].update(state), statusBar.draw);
  /** @type {Record<string, ReturnType<typeof createTab>>} */
  const tabs = Object.fromEntries(names.map((name) => [name, createTab(name, config, python)]));

  function followAddress() {
    const isTooLong = location.hash.length > LONGEST_ADDRESS;
    const { page = names[0], ...fields } = Object.fromEntries(new URLSearchParams(isTooLong ? "" : location.hash.slice(1)));
    const current = names.includes(page) ? page : names[0];
    for (const name of names) {
      tabs[name].element.hidden = name !== current;
      tabs[name].link.setAttribute("aria-current", name === current ? "page" : "false");
    }
    document.title = names.length > 1 ? `${config.pages[current].title} · ${config.title}` : config.title;
    if (isTooLong) tabs[current].refuse("This link is too long to open. Ask for one with a smaller tree.");
    else if (page !== current) tabs[current].refuse("This link is to a page that this site does not have.");
    else tabs[current].open(fields);
  }

  /** What was stopped while its page opened is not tried again. */
  function restart() {
    if (!python.status.isReady) return python.start();
    const wereOpening = names.map((name) => tabs[name].forget());
    python.restart();
    if (!wereOpening.includes(true)) setTimeout(followAddress);
  }

  const dark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => document.documentElement.setAttribute("theme", dark.matches ? "dark" : "light");
  dark.addEventListener("change", setTheme);
  setTheme();
  const nav = html("nav", { "aria-label": "Pages" }, ...names.map((name) => tabs[name].link));
  nav.hidden = names.length < 2;
  const header = html("header", {}, html("h1", {}, config.title), nav, statusBar.element);
  document.body.append(header, html("main", {}, ...names.map((name) => tabs[name].element)));
  addEventListener("hashchange", followAddress);
  python.start();
  followAddress();
}
