// Solve's controls: the box for a tree, and the menus of conventions.
/* global html, siteButton, siteField, siteMenu, keepConvention, resetButton */
/* exported createTreeForm, createSettings */

/** @typedef {Record<string, HTMLInputElement | HTMLSelectElement>} Controls By the field of the address. */

const SOLVE_TURNS = {
  "": "MAX first",
  min: "MIN first",
  "max chance": "MAX, chance",
  "max chance min": "MAX, chance, MIN",
  "max min chance": "MAX, MIN, chance",
  "max chance min chance": "MAX, chance, MIN, chance",
};
const SOLVE_FORMS = {
  "Brackets, with MAX at the top": "[[3, 5], [2, 9]]",
  "Just the leaves": "3 5 2 9 1 4 7 6",
  "With chance": "max(3, chance(1/4: 8, 3/4: 2))",
  "With names": "A: B C\nB: 3 5\nC: 2 9",
  "With a leaf that slides": "[[4, 6], [x, 7]]",
};

const shortEntry = () => html("input", { type: "text", size: 4, autocomplete: "off" });

/**
 * @param {any} data
 * @param {() => void} draw Draws what the form holds.
 */
function createTreeForm(data, draw) {
  const asTyped = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  /** @type {HTMLTextAreaElement} */
  const text = html("textarea", { id: "site-tree", rows: 3, placeholder: "[[3, 5], [2, 9]]", ...asTyped });
  const message = html("pre", { class: "site-message", role: "alert" });
  const offer = html("p", { class: "site-row site-offer", role: "status" });
  /** @type {Controls} How the text is to be read. */
  const reading = { turns: siteMenu(SOLVE_TURNS), branching: shortEntry(), players: shortEntry() };
  const examples = siteMenu({ "": "Pick an example…" }, html("select", { "aria-label": "Examples" }));
  for (const [label, trees] of Object.entries({ "From your course": data.own, Examples: data.examples })) {
    const options = /** @type {string[][]} */ (trees).map(([title, tree]) => new Option(title, tree));
    if (options.length) examples.append(html("optgroup", { label }, ...options));
  }

  /** @param {string} tree */
  function pick(tree) {
    text.value = tree;
    for (const control of Object.values(reading)) control.value = "";
    draw();
  }
  examples.addEventListener("change", () => examples.value && pick(examples.value));
  for (const control of Object.values(reading)) control.addEventListener("change", draw);
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    draw();
  });

  const forms = Object.entries(SOLVE_FORMS).map(([what, tree]) => html("li", {}, what, siteButton(tree, () => pick(tree))));
  /** @type {HTMLDetailsElement} */
  const more = html("details", {}, html("summary", {}, "Ways to write a tree"), html("ul", { class: "site-forms" }, ...forms));
  more.append(siteField("Turns", reading.turns), siteField("Branching", reading.branching), siteField("Players", reading.players));
  const hint = html("span", { class: "site-hint" }, "Type it, paste it, or enter a worksheet's code.");
  const heading = html("label", { for: "site-tree" }, html("h2", {}, "Your tree"), hint);
  const button = siteButton("Draw", draw, { class: "site-main", title: "Draw (Shift+Enter)" });
  const actions = html("div", { class: "site-row site-pick" }, button, examples);
  const element = html("section", { class: "site-choose" }, heading, text, message, offer, actions, more);
  return { element, text, message, offer, reading, examples, more };
}

/**
 * @param {any} data
 * @param {(changes: Fields) => void} change
 */
function createSettings(data, change) {
  const element = html("section", {}, html("h2", {}, "Your course's conventions"));
  const search = siteMenu({ alphabeta: "Alpha-beta" });
  /** @type {Controls} */
  const controls = { search, iterations: shortEntry(), c: shortEntry(), seed: shortEntry(), bounds: shortEntry() };
  for (const name in data.menus) controls[name] = siteMenu(data.menus[name]);
  for (const [name, control] of Object.entries(controls)) {
    element.append(siteField(data.labels[name], control));
    control.addEventListener("change", () => {
      if (name in data.menus) keepConvention(name, control.value);
      change({ [name]: control.value });
    });
  }
  element.append(resetButton(() => change(data.conventions)));

  /** @type {(fields: Fields, state: any) => void} Shows the settings that apply to this search. */
  function show(fields, state) {
    const names = fields.search === "mcts" ? ["search", "iterations", "c", "seed"] : ["search", "labels", "shapes"];
    if (!["mcts", "none"].includes(fields.search)) names.push("order");
    if (!fields.search || state?.prunes !== false) names.push("ties");
    if ("bounds" in fields) names.push("bounds");
    if (state) siteMenu(state.searches, search);
    const values = { search: "alphabeta", ...data.conventions, ...fields };
    for (const [name, control] of Object.entries(controls)) {
      /** @type {HTMLElement} */ (control.parentElement).hidden = !names.includes(name);
      control.value = values[name] ?? "";
    }
  }
  return { element, show };
}
