// The player: panes, controls and keys. It knows no algorithm, only frames.

const ICONS = {
  first: "M5 5h2.5v14H5zM19 5v14L8.5 12z",
  back: "M15.5 4.5l1.8 1.8L11.6 12l5.7 5.7-1.8 1.8L8 12z",
  forward: "M8.5 4.5L6.7 6.3l5.7 5.7-5.7 5.7 1.8 1.8L16 12z",
  larger: "M11 5h2v6h6v2h-6v6h-2v-6H5v-2h6z",
  smaller: "M5 11h14v2H5z",
  full: "M4 4h6v2H6v4H4zM14 4h6v6h-2V6h-4zM4 14h2v4h4v2H4zM18 14h2v6h-6v-2h4z",
};
const PLAY_PAUSE = { coarse: 2000, chosen: 2000, fine: 1100 }; // milliseconds

function icon(name) {
  return svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * state: {step, grain, hideUnread, showCode}; step counts the stops of the grain.
 * hooks, all optional: changed(state) after a person changes it;
 * fold(request) to have the tree laid out again, with {node} toggled or {deeper: ±1} levels;
 * view(name) to be given the same search in the view "whole" or "line".
 */
function createPlayer(parent, data, state, hooks = {}) {
  state = { step: 0, grain: "coarse", hideUnread: false, showCode: false, ...state };
  let panes = [];
  let frames = [];
  let timer = null;
  let zooms = []; // outside full screen

  const title = html("div", { class: "gt-own-title", role: "heading", "aria-level": 3 });
  const row = html("div", { class: "gt-panes" });
  const label = "Game tree. The arrow keys step through the search, and ? lists the keys.";
  const root = html("div", { class: "gt gt-player", tabindex: 0, role: "group", "aria-label": label }, title, row);
  const { bar, menu, button, bind, listKeys, showKeys } = createToolbar(root);

  const stops = () => data.stops[state.grain];
  const framesAt = (stop, grain = state.grain) =>
    data.stops[grain][stop].map((index, pane) => unpackFrame(data.panes[pane].frames[grain][index]));
  const views = (act) => () => panes.forEach((pane) => act(pane.viewport));

  function go(step) {
    step = Math.max(0, Math.min(step, stops().length - 1));
    change({ step });
  }

  const goTo = (where) => () => {
    pause();
    go(where());
  };

  function nextCut() {
    const moved = (stop, pane) => stops()[stop][pane] !== stops()[stop - 1][pane];
    const cutsAt = (stop) => framesAt(stop).some((frame, pane) => frame.isCut && moved(stop, pane));
    return stops().findIndex((_, stop) => stop > state.step && cutsAt(stop));
  }

  /** The first stop at which each pane has reached its fine step. */
  function stopAt(steps, grain = state.grain) {
    const reached = (stop) => framesAt(stop, grain).every((frame, pane) => frame.step >= steps[pane]);
    return data.stops[grain].findIndex((_, stop, all) => stop === all.length - 1 || reached(stop));
  }

  /** The same, unless that stop is past them: it could give a value away. */
  function stopNotPast(steps) {
    const stop = stopAt(steps);
    return stop - framesAt(stop).some((frame, pane) => frame.step > steps[pane]);
  }

  function switchGrain() {
    const grain = state.grain !== "fine" ? "fine" : data.stops.chosen ? "chosen" : "coarse";
    change({ grain, step: stopAt(frames.map((frame) => frame.step), grain) });
  }

  function pause() {
    if (timer === null) return;
    clearInterval(timer);
    timer = null;
    draw();
  }

  function play() {
    if (timer !== null) return pause();
    const atEnd = () => state.step === stops().length - 1;
    timer = setInterval(() => {
      go(state.step + 1);
      if (atEnd()) pause();
    }, PLAY_PAUSE[state.grain]);
    go(atEnd() ? 0 : state.step + 1);
  }

  const fullScreen = createFullScreen(root, (isFull) => {
    if (isFull) zooms = panes.map((pane) => pane.viewport.zoom);
    else panes.forEach((pane, index) => (pane.viewport.zoom = zooms[index] ?? 1));
    draw();
  });

  /** With the root folded, all that is left of a search is its answer. */
  function foldNode(node) {
    if (panes.some(({ parents, children }) => parents.has(node) && children.has(node)) || isFolded(node)) hooks.fold?.({ node });
  }
  const isFolded = (node) => [...row.querySelectorAll('[data-role="fold"]')].some((chip) => chip.dataset.node === node);

  const back = button("Back", icon("back"), ["ArrowLeft", "ArrowUp", "PageUp", "Shift+ "], goTo(() => state.step - 1));
  const forward = button("Forward", icon("forward"), ["ArrowRight", "ArrowDown", "PageDown", " "], goTo(() => state.step + 1));
  const first = button("First step", icon("first"), ["Home"], goTo(() => 0));
  const last = button("Last step", "Last step", ["End"], goTo(() => stops().length - 1));
  const jump = goTo(() => Math.max(nextCut(), state.step));
  const cut = button("Next cut", "Next cut", ["n"], jump);
  const iteration = button("Next iteration", "Next iteration", ["n"], jump);
  bind("", ["n"], jump, () => !cut.hidden || !iteration.hidden);
  const playing = button("Play", "Play", ["p"], play);
  const fine = button("Fine steps", "Fine steps", ["s"], switchGrain);
  const code = button("Code", "Code", ["c"], () => change({ showCode: !state.showCode }));
  const hide = button("Hide leaves", "Hide leaves", ["h"], () => change({ hideUnread: !state.hideUnread }));
  const line = button("One line at a time", "One line at a time", ["l"], () => hooks.view(data.view === "line" ? "whole" : "line"));
  const full = button("Full screen", icon("full"), ["f"], fullScreen.toggle);
  const smaller = button("Zoom out", icon("smaller"), ["-"], views((view) => view.zoomBy(1 / 1.4)));
  const larger = button("Zoom in", icon("larger"), ["+", "="], views((view) => view.zoomBy(1.4)));
  const fit = button("Fit the whole tree", "Fit", ["0"], views((view) => view.fit()));
  const fold = button("Fold a level", "Fold", ["["], () => hooks.fold({ deeper: -1 }));
  const unfold = button("Unfold a level", "Unfold", ["]"], () => hooks.fold({ deeper: 1 }));
  bind("Fold or unfold the current node", ["o"], () => foldNode(frames[0].focus), () => Boolean(hooks.fold));
  const pans = { Left: [-120, 0], Right: [120, 0], Up: [0, -120], Down: [0, 120] };
  for (const [key, by] of Object.entries(pans)) bind("", [`Shift+Arrow${key}`], views((view) => view.pan(...by)));
  listKeys("Pan", ["Shift+arrow"]);
  bind("", ["Escape"], fullScreen.toggle);
  const keys = button("Keys", "Keys", ["?"], showKeys);

  const scrubber = html("input", { type: "range", min: 0, "aria-label": "Step" });
  scrubber.addEventListener("input", goTo(() => Number(scrubber.value)));
  const position = html("span", { class: "gt-position" });
  const group = (name, ...inside) => html("div", { class: `gt-group gt-${name}` }, ...inside);
  const stepping = group("stepping", first, back, forward, cut, iteration, scrubber, position);
  const switches = [group("switches", code), group("switches", fine, hide)];
  const ofSteps = group("column", playing, last, switches[1]);
  const folding = group("repeated", fold, unfold);
  // These two are for whatever holds the player to add to: in view, and in the menu.
  const [tools, menuTools] = [group("tools"), group("column")];
  bar.prepend(stepping, switches[0], tools, full);
  menu.append(ofSteps, group("column", group("repeated", smaller, larger, fit), folding, line, menuTools, keys));
  root.append(bar);

  row.addEventListener("click", ({ target, detail }) => {
    if (detail < 2 && target.dataset.role?.startsWith("fold")) foldNode(target.dataset.node);
  });
  row.addEventListener("dblclick", ({ target }) => {
    if (target.dataset.node && !target.dataset.role.startsWith("fold")) foldNode(target.dataset.node);
  });

  function draw() {
    const end = stops().length - 1;
    state.step = Math.max(0, Math.min(state.step, end));
    frames = panes.map((pane, index) => pane.show(state.grain, stops()[state.step][index], state));
    Object.assign(scrubber, { max: end, value: state.step });
    scrubber.setAttribute("aria-valuetext", `step ${state.step} of ${end}`);
    position.textContent = `${state.step} / ${end}`;
    position.style.minWidth = `${2 * String(end).length + 2}ch`;
    // Not `disabled`: a disabled button drops the focus, and the keys with it.
    const idle = [[first, !state.step], [back, !state.step], [forward, state.step === end], [last, state.step === end], ...[cut, iteration].map((own) => [own, !own.hidden && nextCut() < 0])];
    for (const [element, isIdle] of idle) element.setAttribute("aria-disabled", isIdle);
    const pressed = [[fine, state.grain === "fine"], [code, state.showCode], [hide, state.hideUnread], [playing, timer !== null], [line, data.view === "line"], [full, fullScreen.isFull()]];
    for (const [element, isOn] of pressed) element.setAttribute("aria-pressed", isOn);
  }

  function change(changes) {
    set(changes);
    hooks.changed?.(state);
  }

  /** A change from outside, which is not reported back. */
  function set(changes) {
    Object.assign(state, changes);
    draw();
  }

  /** Show other data. The root stays, and with it the focus and full screen. */
  function load(newData, changes = {}) {
    const zoom = newData.view === data.view ? (panes[0]?.viewport.zoom ?? 1) : 1;
    const hadFocus = row.contains(document.activeElement);
    panes.forEach((pane) => pane.viewport.destroy());
    data = newData;
    panes = data.panes.map((pane) => createPane(pane, data));
    panes.forEach((pane) => (pane.viewport.zoom = zoom));
    row.replaceChildren(...panes.map((pane) => pane.element));
    if (hadFocus) root.focus({ preventScroll: true });
    if (data.theme) root.dataset.theme = data.theme;
    else delete root.dataset.theme;
    title.textContent = data.title;
    title.hidden = !data.title;
    for (const [name, colour] of Object.entries(data.colours ?? {})) root.style.setProperty(`--gt-${name}`, colour);
    root.style.setProperty("--gt-width", data.width ? `${data.width}px` : "100%");
    root.style.setProperty("--gt-window", windowHeight());
    root.classList.toggle("gt-folds", Boolean(hooks.fold));
    const isUnsearched = data.panes.every((pane) => pane.leaves === null);
    for (const part of [stepping, ofSteps, ...switches]) part.hidden = isUnsearched;
    code.hidden = data.panes.every((pane) => !pane.code.length);
    hide.hidden = data.panes.every((pane) => pane.shapes.every(([, , , , , ifHidden]) => ifHidden === null));
    line.hidden = !hooks.view || !data.view;
    const jumping = data.panes.find((pane) => pane.frames.fine.some((frame) => unpackFrame(frame).isCut));
    cut.hidden = !jumping || Boolean(jumping.iterations);
    iteration.hidden = !jumping?.iterations;
    const isBig = data.panes.some((pane) => pane.note || pane.boxes.length > 24);
    folding.hidden = !hooks.fold || !isBig;
    set(changes);
  }

  function destroy() {
    clearInterval(timer);
    panes.forEach((pane) => pane.viewport.destroy());
    root.remove();
  }

  parent.append(root);
  load(data);
  return {
    root,
    tools,
    menuTools,
    state,
    button,
    listKeys,
    go,
    stopNotPast,
    set,
    load,
    destroy,
    get panes() {
      return panes;
    },
    get frames() {
      return frames;
    },
  };
}
