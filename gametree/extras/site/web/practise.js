// Practise: a kind of question, the quiz, and what has been mastered. practise.py is the other end.
/* global html, definePage, siteButton, siteField, siteMenu, storedValue, storeValue, knownChoices, ownConventions, resetButton */

definePage("practise", ({ data, call, stage, setAddress }) => {
  /** @type {Fields} */
  let wanted = {};
  /** @type {any} */
  let state = null;
  /** @type {any} For a browser that stores nothing. */
  let unstored = null;
  let [isNewEntry, isAsking] = [false, false];
  /** @type {Fields} The conventions of the next questions. One that is taken up again may have had others. */
  let rules = {};
  let lastOwn = ""; // the course's own question that led here
  const kept = () => unstored ?? storedValue("practice");
  const fresh = () => String(Math.floor(Math.random() * 1e6));

  /** @type {Fields} */
  const own = Object.fromEntries(data.own.map((/** @type {any} */ { title }, /** @type {number} */ index) => [`own-${index + 1}`, title]));
  /** @type {Fields} The progress on each of those is under its key, since its place may change. */
  const keys = Object.fromEntries(Object.keys(own).map((kind, index) => [kind, data.own[index].key]));
  /** @type {Fields} */
  const titles = { ...own, ...data.kinds };
  const sizes = Object.fromEntries(data.sizes.map((/** @type {string} */ size) => [size, size]));
  const controls = { kind: siteMenu(titles), size: siteMenu(sizes), ties: siteMenu(data.menus.ties), order: siteMenu(data.menus.order) };
  const labels = [siteField("Question", controls.kind), siteField("Size", controls.size), siteField("Cut when", controls.ties), siteField("Order", controls.order), resetButton(() => ask(data.conventions))];
  const again = html("p", { class: "site-again" });
  const message = html("pre", { class: "site-message", role: "alert" });
  const promise = html("span", { class: "site-hint" });
  const summary = html("p", { class: "site-hint" });
  const list = html("ul", { class: "site-mastery" });
  const next = siteButton("Next question", () => isAsking || askNext().then(showQuestion));
  const otherWorks = () => kept().works.filter((/** @type {[string, unknown]} */ [key]) => key !== keys[wanted.kind]);
  const retry = siteButton("New attempt", () => call("open", { address: wanted, kept: { ...kept(), works: otherWorks() } }).then(showQuestion), { hidden: "" });

  /** A mistake is tested first. Then comes the next of the course's own, and then questions without end. */
  function askNext() {
    const kinds = Object.keys(titles);
    const from = wanted.kind in own ? wanted.kind : lastOwn;
    const after = from ? kinds[kinds.indexOf(from) + 1] : wanted.kind;
    return state?.retest ? ask({ kind: state.retest }, after in own ? from : "") : ask({ kind: after });
  }

  function showQuestion() {
    work.focus({ preventScroll: true });
    if (work.getBoundingClientRect().top < 0) work.scrollIntoView();
  }

  /** @param {Fields} changes */
  async function ask(changes, from = "") {
    if (changes.kind) lastOwn = from;
    rules = { ...rules, ...knownChoices(changes, data.menus) };
    wanted = { ...wanted, ...rules, ...changes, seed: fresh() };
    isNewEntry = isAsking = true;
    const { error } = await call("open", { address: wanted, kept: kept(), is_next: true });
    isAsking = false;
    message.textContent = error ?? "";
  }

  for (const [name, menu] of Object.entries(controls)) {
    menu.addEventListener("change", () => {
      if (name in data.menus) storeValue("conventions", { ...storedValue("conventions"), [name]: menu.value });
      ask({ [name]: menu.value });
    });
  }

  const rows = Object.entries(titles).map(([kind, title]) => {
    const [dots, words] = [html("span", { class: "site-dots", "aria-hidden": "true" }), html("small")];
    const button = siteButton("", () => ask({ kind }).then(showQuestion));
    button.append(html("span", {}, title), words, dots);
    list.append(html("li", {}, button));
    return { kind, button, dots, words };
  });

  /** @param {Record<string, {tried: number, right: number, run: number}>} standing */
  function showStanding(standing) {
    let mastered = 0;
    for (const { kind, button, dots, words } of rows) {
      const { tried = 0, right = 0, run = 0 } = standing[keys[kind] ?? kind] ?? {};
      const needed = kind in own ? 1 : data.streak;
      const isMastered = run >= needed;
      mastered += Number(isMastered);
      dots.textContent = isMastered ? "✓" : "●".repeat(run) + "○".repeat(needed - run);
      words.textContent = isMastered ? "mastered" : tried ? `${right} of ${tried}` : "";
      button.classList.toggle("site-mastered", isMastered);
      button.setAttribute("aria-current", String(kind === wanted.kind));
    }
    summary.textContent = `${mastered} of ${rows.length} mastered. That takes ${data.streak} in a row, right first time with no hint.`;
    if (unstored) summary.append(" This browser stores nothing, so your progress lasts until you leave.");
  }

  function showControls() {
    for (const [name, menu] of Object.entries(controls)) menu.value = wanted[name] ?? menu.value;
    for (const label of labels.slice(1)) label.hidden = wanted.kind in own;
    for (const label of labels.slice(2)) label.hidden ||= state?.prunes === false;
  }

  /** @param {any} now */
  function update(now) {
    const isOther = now.widget !== state?.widget;
    state = now;
    wanted = { ...wanted, again: "", ...now.address };
    unstored = storeValue("practice", now.kept) ? null : now.kept;
    storeValue("question", now.address);
    setAddress(now.address, isOther && isNewEntry);
    showControls();
    showStanding(now.standing);
    again.textContent = now.again ? `This one checks an earlier answer, which looked as if ${now.again}.` : "";
    promise.textContent = now.retest && !(now.again && !now.isDone) ? "The next tree will test your mistake again." : "";
    retry.hidden = now.standing[keys[now.address.kind]]?.right !== 0;
    next.classList.toggle("site-main", now.isDone);
  }

  /** @param {Fields} address With no question in it, the last one is taken up again. */
  function open(address) {
    const last = storedValue("question");
    rules = { ...ownConventions(data), ...knownChoices(address, data.menus) };
    const usual = { kind: Object.keys(own)[0] ?? "pruned", size: "small", ...rules };
    wanted = { ...usual, seed: fresh(), ...(Object.keys(address).length ? address : Object.hasOwn(titles, last?.kind) && last) };
    isNewEntry = false;
    showControls();
    return call("open", { address: wanted, kept: kept() });
  }

  // Another tab has stored its progress, which this one must not write over.
  addEventListener("storage", ({ key }) => state && key?.endsWith(" practice") && call("take", { kept: kept() }));

  showStanding({});
  /** @type {HTMLElement} */
  const work = html("div", { class: "site-work", tabindex: -1 }, again, stage, message, html("div", { class: "site-row site-next" }, promise, retry, next));
  const element = html(
    "div",
    { class: "site-page site-practise" },
    html("section", { class: "site-choose" }, html("h2", {}, "What to practise"), ...labels),
    work,
    html("section", { class: "site-rest" }, html("h2", {}, "Your progress"), summary, list),
  );
  return { element, open, update };
});
