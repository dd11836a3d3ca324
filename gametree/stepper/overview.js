// A small map of a tree that is only partly in view: where the view is, and the current node.
/* global html, svg */
/* exported createOverview */

/**
 * @typedef {number[]} Edges Left, top, right and bottom, in the picture's units.
 * @param {number[]} size
 * @param {Map<string, Edges>} boxes
 * @param {Map<string, string>} parents
 * @param {(point: number[]) => void} moveTo
 */
function createOverview([width, height], boxes, parents, moveTo) {
  /** @type {HTMLElement[]} */
  const [frame, dot] = ["gt-overview-frame", "gt-overview-dot"].map((name) => html("div", { class: name }));
  /** @type {HTMLElement} */
  const element = html("div", { class: "gt-overview", hidden: "", "aria-hidden": "true" }, frame, dot);
  let isDrawn = false;

  /** @param {Edges} box */
  const middleOf = ([left, top, right, bottom]) => [(left + right) / 2, (top + bottom) / 2];
  /** @type {(x: number, y: number) => string[]} */
  const shares = (x, y) => [`${(100 * x) / width}%`, `${(100 * y) / height}%`];

  function drawTree() {
    const at = (/** @type {string} */ node) => middleOf(boxes.get(node) ?? []);
    const d = [...parents].map(([child, parent]) => `M${at(parent)}L${at(child)}`).join("");
    element.prepend(svg("svg", { viewBox: `0 0 ${width} ${height}`, preserveAspectRatio: "none" }, svg("path", { d })));
    isDrawn = true;
  }

  /** @type {(seen: Edges | null, current?: Edges) => void} `seen` is null when all is in view. */
  function show(seen, current) {
    element.hidden = !seen || !parents.size;
    if (!seen || !parents.size) return;
    if (!isDrawn) drawTree();
    const [left, top] = [Math.max(0, seen[0]), Math.max(0, seen[1])];
    [frame.style.left, frame.style.top] = shares(left, top);
    [frame.style.width, frame.style.height] = shares(Math.min(width, seen[2]) - left, Math.min(height, seen[3]) - top);
    dot.hidden = !current;
    const [x, y] = middleOf(current ?? seen);
    [dot.style.left, dot.style.top] = shares(x, y);
  }

  /** @param {PointerEvent} event */
  function drag(event) {
    if (event.buttons !== 1) return;
    if (event.type === "pointerdown") element.setPointerCapture(event.pointerId);
    if (!element.hasPointerCapture(event.pointerId)) return;
    const place = element.getBoundingClientRect();
    moveTo([(width * (event.clientX - place.x)) / place.width, (height * (event.clientY - place.y)) / place.height]);
  }
  element.addEventListener("pointerdown", drag);
  element.addEventListener("pointermove", drag);

  return { element, show };
}
