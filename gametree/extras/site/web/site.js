// The frame of the site: its tabs, its address, and what it says while Python loads or works.
/* global html, connectToPython */
/* exported definePage, startSite, siteButton, siteField, siteMenu, saveFile, storedValue, storeValue, knownChoices, ownConventions, resetButton, messageParts */

/**
 * @typedef {Record<string, string>} Fields What an address holds.
 * @typedef {object} PageTools
 * @property {any} data The page's `data`.
 * @property {(action: string, given?: object) => Promise<Answer>} call Runs its controller's `on_action`.
 * @property {HTMLElement} stage The page puts it somewhere. It shows the `widget` of the controller's state.
 * @property {() => ReturnType<typeof createModel> | undefined} model That widget's model.
 * @property {(fields: Fields, isNewEntry?: boolean) => void} setAddress
 * @property {(id: string, parent: HTMLElement) => Promise<() => void>} show Shows any further widget.
 * @typedef {object} PageScript
 * @property {HTMLElement} element
 * @property {(fields: Fields) => Promise<Answer>} open Called when the page first shows, when Back or a
 *   link changes its address, and when Python has been started afresh. The stage shows its error.
 * @property {(state: any) => void} update Called with the controller's state whenever that changes.
 */

const SITE_PATIENCE = 1200; // milliseconds of work before Stop is offered
const LONGEST_ADDRESS = 500_000;
/** @type {Map<string, (tools: PageTools) => PageScript>} */
const pageScripts = new Map();

/** @type {(name: string, create: (tools: PageTools) => PageScript) => void} */
const definePage = (name, create) => void pageScripts.set(name, create);

/** @type {(label: string, act: () => void, attributes?: object) => HTMLButtonElement} */
function siteButton(label, act, attributes = {}) {
  const button = html("button", { type: "button", ...attributes }, label);
  button.addEventListener("click", act);
  return button;
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const siteField = (label, control) => html("label", { class: "site-field" }, html("span", {}, label), control);

/** @type {(choices: Record<string, string>, menu?: HTMLSelectElement) => HTMLSelectElement} */
function siteMenu(choices, menu = html("select")) {
  menu.replaceChildren(...Object.entries(choices).map(([value, text]) => html("option", { value }, text)));
  return menu;
}

/** @param {string} message A line that is quoted must not wrap, or its caret would point at the wrong place. */
function messageParts(message) {
  const [words, quoted] = message.split(/\n(?=.*\n *\^$)/);
  return [...(words ? [words] : []), ...(quoted ? [html("code", {}, quoted)] : [])];
}

/** @type {(name: string, content: Blob) => void} */
function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href); // a browser may first ask where to save it
}

// Several courses' sites may share a host, and a browser may refuse to store anything.
const storageKey = (/** @type {string} */ name) => `gametree ${new URL(".", location.href).pathname} ${name}`;

/** @type {(name: string, place?: "localStorage" | "sessionStorage") => any} */
function storedValue(name, place = "localStorage") {
  try {
    return JSON.parse(window[place].getItem(storageKey(name)) ?? "null");
  } catch {
    return null;
  }
}

/** @type {(name: string, value: unknown, place?: "localStorage" | "sessionStorage") => boolean} */
function storeValue(name, value, place = "localStorage") {
  try {
    window[place].setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(fields: Fields | null, menus: Record<string, Fields>) => Fields} Those that are on their menus. */
const knownChoices = (fields, menus) => Object.fromEntries(Object.entries(fields ?? {}).filter(([name, choice]) => Object.hasOwn(menus, name) && Object.hasOwn(menus[name], choice)));

/** @type {(data: any) => Fields} The course's conventions, but for those that the student has changed. */
const ownConventions = (data) => ({ ...data.conventions, ...knownChoices(storedValue("conventions"), data.menus) });

/** @param {() => void} apply Puts the course's conventions on the page. */
function resetButton(apply) {
  return siteButton("Reset to the course's conventions", () => {
    storeValue("conventions", null);
    apply();
  });
}

/** @type {(fields: Fields) => string} Brackets and commas stay as they are, so that a tree can be read. */
const hashOf = (fields) => `#${String(new URLSearchParams(fields)).replace(/%(5B|5D|2C|2F|3A)/g, decodeURIComponent)}`;

/** @type {(python: ReturnType<typeof connectToPython>, restart: () => void) => {element: HTMLElement, draw: () => void}} */
function createStatusBar({ status }, restart) {
  const bar = html("progress", { max: 1, "aria-label": "Loading" });
  const words = html("span", { role: "status" });
  const stop = siteButton("Stop", restart);
  const loading = html("div", { class: "site-status" }, words, bar, stop);
  const why = html("span");
  const failure = html("div", { class: "site-failure", role: "alert" }, why, siteButton("Try again", restart));
  let timer = 0;

  function draw() {
    const { share, isReady, busySince } = status;
    const left = busySince ? busySince + SITE_PATIENCE - performance.now() : Infinity;
    clearTimeout(timer);
    if (isReady && left > 0 && busySince) timer = setTimeout(draw, left);
    const isSlow = isReady && left <= 0;
    const text = status.failure ? "" : isSlow ? "Still working…" : isReady ? "" : share < 1 ? "Loading…" : "Starting…";
    if (words.textContent !== text) words.textContent = text;
    bar.hidden = !text;
    if (isReady) bar.removeAttribute("value");
    else bar.value = 0.9 * share;
    stop.hidden = !isSlow || !text;
    failure.hidden = !status.failure;
    if (location.protocol === "file:") why.textContent = "This page cannot work from a file on your disk. Open it from a web host.";
    else if (isReady) why.textContent = "That was too much for this browser, and the page has stopped. Your work is kept.";
    else why.textContent = "Part of this page did not load, so nothing new can be worked out. Check your connection, and that your browser is up to date.";
    document.body.dataset.status = status.failure ? "failed" : !isReady ? "loading" : busySince ? "busy" : "ready";
  }
  return { element: html("div", { class: "site-news" }, loading, failure), draw };
}

function startSite() {
  const config = JSON.parse(document.getElementById("site-config")?.textContent ?? "");
  const names = Object.keys(config.pages);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  const setTheme = () => document.documentElement.setAttribute("theme", dark.matches ? "dark" : "light");
  dark.addEventListener("change", setTheme);
  setTheme();

  const python = connectToPython(config, { state: (name, state) => tabs.get(name)?.update(state), status: () => statusBar.draw() });
  const statusBar = createStatusBar(python, restart);
  let current = "";

  /** @param {string} name */
  function createTab(name) {
    /** @type {HTMLAnchorElement} */
    const link = html("a", {}, config.pages[name].title);
    const trouble = html("div", { class: "site-trouble", role: "alert" });
    const stage = html("div", { class: "site-stage" }, trouble);
    /** @type {Promise<() => void> | undefined} */
    let view;
    let [widget, shown, openings, retry] = ["", "", 0, 0];
    /** @type {(fields: Fields) => string} */
    const hashFor = (fields) => hashOf(name === names[0] && Object.keys(fields).length ? fields : { page: name, ...fields });

    /** @type {PageTools["setAddress"]} */
    function setAddress(fields, isNewEntry = false) {
      link.href = shown = hashFor(fields);
      storeValue(`address ${name}`, shown, "sessionStorage");
      clearTimeout(retry);
      if (current !== name || location.hash === shown) return;
      try {
        history[isNewEntry ? "pushState" : "replaceState"](null, "", shown);
      } catch {
        retry = setTimeout(setAddress, 1000, fields, isNewEntry); // Safari limits how often
      }
    }

    /** @param {string} id */
    function showWidget(id) {
      if (id === widget) return;
      const old = view;
      widget = id;
      view = id ? python.show(id, stage) : undefined;
      Promise.all([old, view]).then(([remove]) => remove?.());
    }

    /** @param {string} text */
    function refuse(text) {
      showWidget("");
      trouble.replaceChildren(html("p", {}, ...messageParts(text)), html("a", { href: hashFor({}) }, "Start afresh"));
    }

    const create = /** @type {(tools: PageTools) => PageScript} */ (pageScripts.get(name));
    const call = (/** @type {string} */ action, given = {}) => python.call(name, action, given);
    const script = create({ data: config.pages[name].data, call, stage, setAddress, show: python.show, model: () => python.modelOf(widget) });

    /** @param {any} state */
    function update(state) {
      if (!Object.keys(state).length) return;
      trouble.replaceChildren();
      showWidget(state.widget ?? "");
      script.update(state);
    }

    /** @type {(fields: Fields, problem?: string) => Promise<void>} */
    async function open(fields, problem) {
      if (problem) return refuse(problem), void (shown = "");
      if (shown === hashFor(fields) && (widget || openings)) return;
      link.href = shown = hashFor(fields);
      trouble.replaceChildren();
      openings += 1;
      const { ok, error, isStopped } = await script.open(fields);
      openings -= 1;
      if (!ok && !openings) refuse(isStopped ? "This was stopped before it had finished." : (error ?? ""));
    }

    /** Python has lost its widgets. Returns whether this page was still being opened. */
    function forget() {
      shown = "";
      if (current !== name) showWidget("");
      return openings > 0;
    }

    const before = String(storedValue(`address ${name}`, "sessionStorage"));
    link.href = before.startsWith("#") ? before : hashFor({});
    return { link, element: script.element, open, update, forget };
  }

  const tabs = new Map(names.map((name) => [name, createTab(name)]));

  function follow() {
    const isTooLong = location.hash.length > LONGEST_ADDRESS;
    const { page = names[0], ...fields } = Object.fromEntries(new URLSearchParams(isTooLong ? "" : location.hash.slice(1)));
    current = tabs.has(page) ? page : names[0];
    for (const [name, { link, element }] of tabs) {
      element.hidden = name !== current;
      link.setAttribute("aria-current", name === current ? "page" : "false");
    }
    document.title = names.length > 1 ? `${config.pages[current].title} · ${config.title}` : config.title;
    const problem = isTooLong ? "This link is too long to open. Ask for one with a smaller tree." : tabs.has(page) ? "" : "This link is to a page that this site does not have.";
    tabs.get(current)?.open(fields, problem);
  }

  /** What was stopped while its page opened is not tried again. */
  function restart() {
    if (!python.status.isReady) return python.start();
    const wasOpening = [...tabs].filter(([, tab]) => tab.forget()).some(([name]) => name === current);
    python.restart();
    if (!wasOpening) setTimeout(follow);
  }

  const nav = html("nav", { "aria-label": "Pages" }, ...[...tabs.values()].map(({ link }) => link));
  nav.hidden = names.length < 2;
  const header = html("header", {}, html("h1", {}, config.title), nav, statusBar.element);
  document.body.append(header, html("main", {}, ...[...tabs.values()].map(({ element }) => element)));
  addEventListener("hashchange", follow);
  python.start();
  follow();
}
