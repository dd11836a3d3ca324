// The player's buttons and keys, the menu that holds most of them, and the list of the keys.
/* global html */
/* exported createToolbar */

/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", " ": "Space", "-": "−" };

/** @param {string} key As in KeyboardEvent, perhaps after "Shift+". */
const keyName = (key) => KEY_NAMES[key] ?? (key.length > 1 ? key.replace(" ", "Space") : key.toUpperCase());

/** @param {HTMLElement} root The player, which takes the keys. */
function createToolbar(root) {
  /** @type {Map<string, () => unknown>} */
  const acts = new Map();
  /** @type {{label: string, names: string[], isOffered: () => boolean}[]} */
  const listed = [];

  /** @type {(label: string, names: string[], isOffered?: () => boolean) => void} For keys that are handled elsewhere. */
  const listKeys = (label, names, isOffered = () => true) => void listed.push({ label, names, isOffered });

  /** @type {(label: string, keys: string[], act: () => void, isOffered?: () => boolean) => void} With no label, they are not listed. */
  function bind(label, keys, act, isOffered = () => true) {
    for (const key of keys) acts.set(key, () => isOffered() && act());
    if (label && keys.length) listKeys(label, keys.map(keyName), isOffered);
  }

  /** @type {(label: string, content: string | Element, keys: string[], act: () => void) => HTMLElement} */
  function button(label, content, keys, act) {
    const key = keys.length ? keyName(keys[0]) : null;
    const title = key ? `${label} (${key})` : label;
    /** @type {HTMLElement} */
    const element = html("button", { type: "button", title, "aria-label": label, "data-key": key }, content);
    element.addEventListener("click", (event) => {
      // After a mouse click the keys, Space among them, go back to stepping.
      if (event.detail) root.focus({ preventScroll: true });
      // Zooming and folding take several presses, so they leave the menu open.
      if (element !== more && !element.closest(".gt-repeated")) open(null);
      act();
    });
    bind(label, keys, act, () => !element.closest("[hidden]"));
    return element;
  }

  /** @type {HTMLElement} */
  const menu = html("div", { class: "gt-popup gt-menu", role: "group", "aria-label": "More controls" });
  /** @type {HTMLElement} */
  const keyList = html("dl", { class: "gt-popup gt-keys", tabindex: -1, "aria-label": "Keys" });
  /** @type {HTMLElement | null} */
  let opened = null;

  /** @param {HTMLElement | null} popup */
  function open(popup) {
    if (opened?.contains(document.activeElement)) (opened === menu ? more : root).focus({ preventScroll: true });
    opened?.classList.remove("gt-open");
    opened = popup;
    more.setAttribute("aria-expanded", String(popup === menu));
    if (!popup) return;
    // A notebook clips whatever leaves the player.
    popup.style.maxHeight = `${bar.getBoundingClientRect().top - root.getBoundingClientRect().top - 8}px`;
    popup.classList.add("gt-open");
  }

  function showKeys() {
    if (opened === keyList) return open(null);
    const rows = listed.filter(({ isOffered }) => isOffered()).map(({ label, names }) => {
      const keys = names.map((name) => html("kbd", {}, name));
      return html("div", {}, html("dt", {}, label), html("dd", {}, ...keys));
    });
    keyList.replaceChildren(...rows);
    open(keyList);
    keyList.focus({ preventScroll: true });
  }

  const more = button("More", "More", [], () => open(opened === menu ? null : menu));
  /** @type {HTMLElement} */
  const bar = html("div", { class: "gt-bar" }, more, menu, keyList);
  open(null);

  /** @param {KeyboardEvent} event */
  function actOf({ key, shiftKey }) {
    if (key === "Escape" && opened) return () => {};
    if (key === "Escape" && !root.classList.contains("gt-full")) return undefined;
    return (shiftKey && acts.get(`Shift+${key}`)) || acts.get(key.length > 1 ? key : key.toLowerCase());
  }

  root.addEventListener("keydown", (event) => {
    const { key } = event;
    const target = /** @type {Element} */ (event.target);
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const isPaging = key.startsWith("Page") && !target.matches("textarea");
    if (target.matches("textarea, select, input:not([type=range])") && !isPaging) return;
    if (key === " " && target.matches("button, summary")) return event.stopPropagation();
    const act = actOf(event);
    if (!act) return;
    // Otherwise JupyterLab would move its own selection, or scroll.
    event.preventDefault();
    event.stopPropagation();
    if (opened && key !== "?") open(null);
    act();
  });
  root.addEventListener("pointerdown", ({ target }) => {
    if (opened && target instanceof Node && target !== more && !opened.contains(target)) open(null);
  });
  root.addEventListener("focusout", ({ relatedTarget }) => {
    if (opened && !(relatedTarget instanceof Node && root.contains(relatedTarget))) open(null);
  });

  return { bar, menu, button, bind, listKeys, showKeys };
}
