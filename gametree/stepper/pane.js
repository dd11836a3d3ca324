// One search in the player: its heading, tree, pseudocode, call stack and narration.

function unpackFrame([step, caption, focus, current, line, reads, isCut]) {
  return { step, caption, focus, current, line, reads, isCut };
}

// Words joined by operators, or listed in brackets: "max(3, 2) = 3". As `phrases` in text.py.
const TERM = String.raw`(?:[^\s([]*[([][^\s()[\]]+(?:, [^\s()[\]]+)+[)\]]\S*|\S+)`;
const PHRASE = new RegExp(`(${TERM}(?: [=≠≈<>≤≥+−×÷/·←] ${TERM})*)`);

/** A caption as nodes that do not break inside a formula. */
function phrased(text) {
  return text.split(PHRASE).map((part, at) => (at % 2 && part.includes(" ") ? html("span", {}, part) : part));
}

/** On a screen too small for the whole picture, its panel is painted apart, and stays in view as the tree moves. */
function splitPanel(data) {
  if (!data.panel || innerWidth > 900 || LEGIBLE * data.size[0] < innerWidth - 60) return [data, null];
  const [size, [left, top, right, bottom], inOneColumn] = data.panel;
  const isInside = ([, , [x, y]]) => x > size[0] || y > size[1];
  const [width, height] = [right - left, bottom - top];
  const picture = svg("svg", { viewBox: `${left - 4} ${top} ${width} ${height}`, "aria-hidden": "true" });
  picture.style.width = `clamp(${SMALLEST_FIT * width}px, 100%, ${LEGIBLE * width}px)`;
  const shapes = inOneColumn.length ? inOneColumn : data.shapes.filter(isInside);
  const panel = { element: html("div", { class: "gt-panel" }, picture), show: paintShapes(picture, shapes) };
  return [{ ...data, size, shapes: data.shapes.filter((shape) => !isInside(shape)) }, panel];
}

function createPane(whole, { caption: wanted, view }) {
  const [data, panel] = splitPanel(whole);
  const [width, height] = data.size;
  const boxes = new Map(data.boxes.map(([node, ...box]) => [node, box]));
  const parents = new Map(data.parents);
  const calls = new Map(data.calls);

  const children = new Map([...parents.values()].map((node) => [node, []]));
  for (const [child, parent] of parents) children.get(parent).push(child);
  const readsLeaves = data.leaves > 0 && unpackFrame(data.frames.fine.at(-1)).reads > 0;
  const hasSteps = data.frames.fine.length > 1;

  const count = html("span", { class: "gt-count" });
  const heading = html("div", { class: "gt-heading" }, html("span", { class: "gt-title" }, data.title));
  heading.append(html("span", { class: "gt-note" }, data.note), count);
  const picture = svg("svg", { role: "img", "aria-label": data.description });
  // The rows of the line view are used again and again, so it has no map.
  const overview = createOverview(data.size, boxes, view === "line" ? new Map() : parents, (point) => viewport.moveTo(point));
  const stage = html("div", { class: "gt-stage" }, picture, overview.element);
  stage.style.setProperty("--gt-tall", `${height}px`);
  const mayFit = hasSteps && LEGIBLE * width < 1000;
  stage.style.setProperty("--gt-legible", `${mayFit ? Math.ceil(LEGIBLE * height) : 0}px`);
  stage.style.setProperty("--gt-shape", Math.max(height / width, READING_SCALE * Math.min(height, 900) / 1000));
  const lines = data.code.map((line) => html("div", {}, line));
  const code = html("div", { class: "gt-code", role: "group", "aria-label": "Pseudocode" }, ...lines);
  const stack = html("ol", { class: "gt-stack", "aria-label": "Call stack" });
  const side = html("div", { class: "gt-side" }, code, ...(data.iterations ? [] : [html("b", {}, "Call stack"), stack]));
  const narration = html("p", { class: "gt-narration", "aria-live": "polite", "aria-atomic": "true" });
  // The longest caption, unseen, holds the room open, so that the tree never jumps.
  const spacer = html("p", { class: "gt-spacer", "aria-hidden": "true" });
  // Under a caption of one's own, the narration is still there for a screen reader.
  const narrated = html("div", { class: wanted === true ? "gt-caption" : "gt-unseen" }, narration, spacer);
  const own = typeof wanted === "string" ? [html("div", { class: "gt-caption" }, html("p", {}, ...phrased(wanted)))] : [];
  const body = html("div", { class: "gt-body" }, stage, side);
  const element = html("div", { class: "gt-pane" }, heading, body, html("div", {}, panel?.element ?? "", ...own, narrated));
  narrated.hidden = data.leaves === null;
  const value = data.shapes.find(([, role]) => role.endsWith("value"));
  if (value) element.style.cssText = `--gt-value-across: ${value[6] / width}; --gt-value-down: ${value[6] / height}`;

  const showShapes = paintShapes(picture, data.shapes);
  const cull = cullingOf(picture, data.shapes);
  const viewport = createViewport(picture, data.size, hasSteps ? LEGIBLE : SMALLEST_FIT, view === "line", (seen, current) => {
    cull(seen);
    overview.show(seen, current);
  });
  const boxAt = placesOf(data.shapes);
  let measured = null;

  /** What should be in view, the most wanted first. The end of a search is about its best move. */
  function wantedAt({ focus, step }) {
    const isEnd = !parents.has(focus) && step === data.frames.fine.at(-1)[0];
    const node = (isEnd && data.chosen) || focus;
    const line = [];
    for (let above = parents.get(node); above !== undefined; above = parents.get(above)) line.push(above);
    const family = children.get(line[0]) ?? [];
    const away = (sibling) => Math.abs(family.indexOf(sibling) - family.indexOf(node));
    const siblings = family.length > 60 ? [] : [...family].sort((a, b) => away(a) - away(b));
    const others = [...line.slice(0, 1), ...siblings, ...line.slice(1)];
    return [boxAt(node, step) ?? boxes.get(focus), ...others.map((other) => boxAt(other, step))];
  }

  function showCode(frame) {
    lines.forEach((line, index) => line.setAttribute("aria-current", index === frame.line));
    const open = [];
    for (let node = frame.current; calls.has(node); node = parents.get(node)) open.unshift(node);
    stack.replaceChildren(...open.map((node) => html("li", {}, calls.get(node))));
    stack.scrollTop = stack.scrollHeight;
    const line = lines[frame.line];
    if (line) code.scrollTop = line.offsetTop - code.clientHeight / 2;
  }

  function show(grain, index, { hideUnread, showCode: withCode }) {
    const frames = data.frames[grain];
    const frame = unpackFrame(frames[index]);
    if (measured !== grain) {
      measured = grain;
      const longest = frames.reduce((a, [, b]) => (b.length > a.length ? b : a), "");
      spacer.dataset.text = phrased(longest).map((part) => part.textContent?.replaceAll(" ", "\u00a0") ?? part).join("") + " ……";
    }
    showShapes(frame.step, hideUnread);
    panel?.show(frame.step);
    if (narration.textContent !== frame.caption) {
      narration.replaceChildren(...phrased(frame.caption));
      narration.normalize();
    }
    count.textContent = !readsLeaves ? "" : `Leaves read: ${frame.reads} of ${data.leaves}`;
    if (data.iterations) count.textContent = `Iteration ${frame.reads.toLocaleString("en")} of ${data.iterations.toLocaleString("en")}`;
    side.hidden = !withCode || !lines.length;
    element.classList.toggle("gt-with-code", !side.hidden);
    if (!side.hidden) showCode(frame);
    // An iteration ends at the root, but is about the path that it came back along.
    const { focus } = panel && frame.isCut && index ? unpackFrame(frames[index - 1]) : frame;
    viewport.follow(...wantedAt({ ...frame, focus }));
    return frame;
  }

  return { element, picture, stage, boxes, parents, children, viewport, show };
}
