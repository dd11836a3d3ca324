// Solve: a tree and its conventions beside the stepper. solve.py is the other end.
/* global html, definePage, siteButton, siteField, siteMenu, saveFile, storedValue, storeValue, knownChoices, ownConventions, resetButton, messageParts */

const SOLVE_TURNS = {
  "": "MAX first",
  min: "MIN first",
  "max chance": "MAX, chance",
  "max chance min": "MAX, chance, MIN",
  "max min chance": "MAX, MIN, chance",
  "max chance min chance": "MAX, chance, MIN, chance",
};
const SOLVE_FORMS = [
  ["[[3, 5], [2, 9]]", "Brackets, with MAX at the top"],
  ["3 5 2 9 1 4 7 6", "Just the leaves"],
  ["max(3, chance(1/4: 8, 3/4: 2))", "With chance"],
  ["A: B C\nB: 3 5\nC: 2 9", "With names"],
  ["[[4, 6], [x, 7]]", "With a leaf that slides"],
];

/** @type {(svg: Blob) => Promise<Blob | null>} The SVG carries its own fonts. */
async function rasterised(svg) {
  const image = new Image();
  image.src = URL.createObjectURL(svg);
  await image.decode().finally(() => URL.revokeObjectURL(image.src));
  const scale = Math.min(2, 4000 / Math.max(image.width, image.height));
  /** @type {HTMLCanvasElement} */
  const canvas = html("canvas", { width: Math.round(image.width * scale), height: Math.round(image.height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Promise((done) => canvas.toBlob(done));
}

/** @param {PageTools} tools */
function createSharing({ call, model }) {
  const said = html("p", { class: "site-hint", role: "status" });

  /** @param {string} suffix */
  async function download(suffix) {
    const now = model();
    if (!now) return void (said.textContent = "Draw a tree first.");
    said.textContent = "Making the file…";
    const shown = { steps: now.get("_grain"), stop: now.get("step"), hideUnread: now.get("hide_unread"), showCode: now.get("code") };
    const { ok, error, name, warnings, buffers } = await call("export", { suffix: suffix === ".png" ? ".svg" : suffix, shown });
    if (!ok) return void (said.textContent = error ?? "");
    const file = new Blob(buffers, { type: name.endsWith(".svg") ? "image/svg+xml" : "application/octet-stream" });
    const content = suffix === ".png" ? await rasterised(file).catch(() => null) : file;
    const named = name.replace(/\.\w+$/, suffix);
    if (content) saveFile(named, content);
    said.textContent = content ? [`Downloaded ${named}.`, ...warnings].join(" ") : "This browser could not make the PNG. Take the SVG.";
  }

  async function copyLink() {
    try {
      await navigator.clipboard.writeText(location.href);
      said.textContent = "Copied. The link opens this tree at this step.";
    } catch {
      said.textContent = "Copy the address at the top of the window. It opens this tree at this step.";
    }
  }

  const formats = Object.entries({ SVG: ".svg", PNG: ".png", TikZ: ".tex", Tree: ".txt" });
  const buttons = formats.map(([name, suffix]) => siteButton(name, () => download(suffix), { "aria-label": `Download ${name}` }));
  const row = html("div", { class: "site-row site-even" }, ...buttons);
  return html("section", { class: "site-share" }, html("h2", {}, "Download or share"), row, siteButton("Copy link", copyLink), said);
}

definePage("solve", (tools) => {
  const { data, call, stage, model, setAddress } = tools;
  /** @type {any} */
  let state = null;
  /** @type {Fields} What the page stands for, or will once Python has answered. */
  let wanted = {};
  /** @type {{view: Fields, isNewEntry: boolean, text: string | null}[]} Each opening under way. */
  const pending = [];
  let drawnText = "";

  /** @type {HTMLTextAreaElement} */
  const text = html("textarea", { id: "site-tree", rows: 3, spellcheck: "false", autocapitalize: "off", autocorrect: "off", placeholder: "[[3, 5], [2, 9]]" });
  const message = html("pre", { class: "site-message", role: "alert" });
  const offer = html("p", { class: "site-row site-offer", role: "status" });
  const entry = (size = 4) => html("input", { type: "text", size, autocomplete: "off" });
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  const reading = { turns: siteMenu(SOLVE_TURNS), branching: entry(), players: entry() };
  /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
  const controls = { search: siteMenu({ alphabeta: "Alpha-beta" }), iterations: entry(), c: entry(), seed: entry(), bounds: entry() };
  for (const [name, choices] of Object.entries(data.menus)) controls[name] = siteMenu(choices);
  /** @type {Fields} */
  const titles = { ties: "Cut when", c: "Exploration", bounds: "Leaves within" };
  /** @type {(pair: [string, HTMLElement]) => HTMLElement} */
  const labelOf = ([name, control]) => siteField(titles[name] ?? name[0].toUpperCase() + name.slice(1), control);
  const labels = Object.fromEntries(Object.entries(controls).map((pair) => [pair[0], labelOf(pair)]));

  /** @type {(fields: Fields, names: string[]) => Fields} */
  const only = (fields, names) => Object.fromEntries(names.filter((name) => fields[name]).map((name) => [name, fields[name]]));
  const conventionsOf = (/** @type {Fields | null} */ fields) => knownChoices(fields, data.menus);
  const keepDraft = () => storeValue("draft", text.value === drawnText ? null : { text: text.value, over: wanted.tree }, "sessionStorage");

  /** @returns {Fields} */
  function viewNow() {
    const now = model();
    if (!now) return {};
    const switches = { steps: now.get("_grain") === "fine" ? "fine" : "", code: now.get("code") ? "1" : "", hide: now.get("hide_unread") ? "1" : "" };
    return { step: String(now.get("step")), ...only(switches, Object.keys(switches)) };
  }

  /** @param {Fields} view */
  function setView({ step, steps, code, hide }) {
    const now = model();
    if (!now) return;
    const grain = steps === "fine" ? "fine" : "coarse";
    const [count, asked] = [now.get("_data").stops[grain].length, Number.parseInt(step, 10) || 0];
    const traits = { _grain: grain, step: Math.max(0, Math.min(count - 1, asked < 0 ? count + asked : asked)), code: code === "1", hide_unread: hide === "1" };
    for (const [name, value] of Object.entries(traits)) now.set(name, value);
    now.save_changes();
  }

  const say = (/** @type {string} */ said) => message.replaceChildren(...messageParts(said));

  /** @type {(fields: Fields, view: Fields, isNewEntry: boolean) => Promise<Answer>} */
  async function request(fields, view, isNewEntry) {
    const own = { view, isNewEntry, text: text.value };
    pending.push(own);
    wanted = fields;
    const answer = await call("open", { address: fields });
    pending.splice(pending.indexOf(own), 1);
    if (answer.ok) return answer;
    if (!pending.length) {
      wanted = isNewEntry && state ? state.address : { tree: fields.tree, ...conventionsOf(fields) };
      showControls(wanted);
      keepDraft();
    }
    offerBranchings(fields, answer.branchings ?? []);
    if (isNewEntry) say(answer.branchings?.length ? "" : (answer.error ?? "That was stopped before it had finished."));
    return answer;
  }

  /** @type {(typed: Fields, branchings: string[]) => void} */
  function offerBranchings(typed, branchings) {
    const offers = branchings.map((branching) => siteButton(branching.replace(" ", ", then "), () => drawTree({ ...only(typed, ["tree", "turns", "players"]), branching })));
    offer.replaceChildren(...(offers.length ? ["If these are the leaves, how many children has each node?", ...offers] : []));
  }

  /** @param {Fields} typed */
  function drawTree(typed) {
    const kept = only(wanted, wanted.search === state?.usual || state?.note ? [] : ["search", "iterations", "c", "seed"]);
    return request({ ...typed, ...kept, ...conventionsOf(wanted) }, { ...viewNow(), step: "" }, true);
  }

  async function draw() {
    const fields = Object.fromEntries(Object.entries(reading).map(([name, control]) => [name, control.value]));
    const { ok } = await drawTree({ tree: text.value, ...only(fields, Object.keys(reading)) });
    if (ok) stage.scrollIntoView({ block: "nearest" });
    if (!ok && /“(Turns|Branching|Players)/.test(message.textContent)) more.open = true;
  }

  /** @param {string} tree */
  function pick(tree) {
    text.value = tree;
    for (const control of Object.values(reading)) control.value = "";
    draw();
  }

  /** @param {Fields} changes The step stays if the search does. */
  function change(changes) {
    const view = viewNow();
    const isAtEnd = Number(view.step) > 0 && Number(view.step) === model()?.get("_data").stops[view.steps ?? "coarse"].length - 1;
    const isOtherSearch = Object.keys(changes).some((name) => name !== "labels" && name !== "shapes" && changes[name] !== wanted[name]);
    if (isOtherSearch) view.step = isAtEnd ? "-1" : "0";
    request({ ...wanted, ...changes }, view, true);
  }

  for (const [name, control] of Object.entries(controls)) {
    control.addEventListener("change", () => {
      if (name in data.menus) storeValue("conventions", { ...storedValue("conventions"), [name]: control.value });
      change({ [name]: control.value });
    });
  }
  for (const control of Object.values(reading)) control.addEventListener("change", draw);
  text.addEventListener("input", keepDraft);
  text.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    draw();
  });

  /** @type {(label: string, trees: string[][]) => HTMLElement[]} */
  const group = (label, trees) => (trees.length ? [html("optgroup", { label }, ...trees.map(([title, value]) => html("option", { value }, title)))] : []);
  /** @type {HTMLSelectElement} */
  const examples = html("select", { "aria-label": "Examples" }, html("option", { value: "" }, "Pick an example…"), ...group("From your course", data.own), ...group("Examples", data.examples));
  examples.addEventListener("change", () => examples.value && pick(examples.value));
  const forms = SOLVE_FORMS.map(([tree, what]) => html("li", {}, what, siteButton(tree, () => pick(tree))));
  /** @type {HTMLDetailsElement} */
  const more = html("details", {}, html("summary", {}, "Ways to write a tree"), html("ul", { class: "site-forms" }, ...forms), ...Object.entries(reading).map(labelOf));

  /** @param {Fields} fields */
  function showControls(fields) {
    examples.value = fields.tree;
    examples.value ||= "";
    const isSampled = fields.search === "mcts";
    /** @type {Record<string, boolean>} */
    const applies = { iterations: isSampled, c: isSampled, seed: isSampled, bounds: "bounds" in fields, labels: !isSampled, shapes: !isSampled };
    Object.assign(applies, { ties: !fields.search || (state?.prunes ?? true), order: !isSampled && fields.search !== "none" });
    for (const [name, control] of Object.entries(controls)) {
      labels[name].hidden = applies[name] === false;
      control.value = fields[name] ?? data.conventions[name] ?? (name === "search" ? "alphabeta" : "");
    }
  }

  /** @param {any} next */
  function update(next) {
    const [before, opening] = [state, next.widget === state?.widget ? undefined : pending[0]];
    state = next;
    // What has been typed since is never written over.
    const isUntouched = text.value === (opening?.text ?? drawnText) && (!opening || text.value === next.address.tree || text.value === drawnText);
    if (isUntouched) text.value = next.text;
    drawnText = next.text;
    if (pending.length <= (opening ? 1 : 0)) {
      wanted = next.address;
      siteMenu(next.searches, /** @type {HTMLSelectElement} */ (controls.search));
      showControls(wanted);
      if (text.value === drawnText) for (const [name, control] of Object.entries(reading)) control.value = wanted[name] ?? "";
    }
    keepDraft();
    say(next.note);
    offerBranchings(next.address, next.branchings);
    const isEdited = !opening && before?.address.tree !== next.address.tree;
    setAddress({ ...next.address, ...(opening?.view ?? viewNow()) }, opening?.isNewEntry ?? isEdited);
    if (!opening) return;
    // It is the end of the search that changes as x slides.
    setView({ ...opening.view, step: opening.view.step || (next.address.x ? "-1" : "0") });
    const now = model();
    // Only a person's own steps: after an edit, the step belongs with the tree that is told of next.
    now?.on("saved", () => now === model() && setAddress({ ...state.address, ...viewNow() }));
    setAddress({ ...next.address, ...viewNow() });
  }

  /** @param {Fields} address */
  async function open(address) {
    const { step, steps, code, hide, ...given } = address;
    const view = only({ step, steps, code, hide }, ["step", "steps", "code", "hide"]);
    const conventions = given.tree === undefined ? ownConventions(data) : data.conventions;
    /** @type {Fields} */
    const fields = { tree: data.first, ...conventions, ...given };
    if (fields.search === data.usual && fields.tree === data.first) delete fields.search;
    const draft = storedValue("draft", "sessionStorage");
    say("");
    drawnText = fields.tree.slice(0, 2 * data.longest);
    text.value = draft?.over === fields.tree ? draft.text : drawnText;
    showControls(fields);
    return request(fields, view, false);
  }

  const heading = html("label", { for: "site-tree" }, html("h2", {}, "Your tree"), html("span", { class: "site-hint" }, "Type it, paste it, or enter a worksheet's code."));
  const actions = html("div", { class: "site-row site-pick" }, siteButton("Draw", draw, { class: "site-main", title: "Draw (Shift+Enter)" }), examples);
  const element = html(
    "div",
    { class: "site-page site-solve" },
    html("section", { class: "site-choose" }, heading, text, message, offer, actions, more),
    html("div", { class: "site-work" }, stage, html("p", { class: "site-hint site-tip" }, "Step with › or the arrow keys. Click or tap a leaf to change it.")),
    html("div", { class: "site-rest" }, html("section", {}, html("h2", {}, "Your course's conventions"), ...Object.values(labels), resetButton(() => change(data.conventions))), createSharing(tools)),
  );
  // The arrow keys step from the start, with no click on the picture first.
  addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const player = stage.querySelector(".gt-player");
    if (element.hidden || altKey || metaKey || !/^Arrow(Left|Right)$/.test(key) || !(player instanceof HTMLElement)) return;
    if (!(target instanceof Element) || player.contains(target) || target.matches("input, select, textarea")) return;
    player.focus({ preventScroll: true });
    player.dispatchEvent(new KeyboardEvent("keydown", { key }));
  });
  return { element, open, update };
});
