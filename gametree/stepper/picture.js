// The browser's painter: packed shapes (see player.py) become SVG elements.

/** An HTML element. Text goes in as text, never as markup. */
function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== null && value !== undefined) element.setAttribute(name, value);
  }
  element.append(...children);
  return element;
}

function shapeElement([kind, role, points, node, , , size, text, bold, anchor]) {
  const [x, y, x2, y2] = points;
  const make = (tag, place, ...inside) =>
    svg(tag, { ...place, "data-role": role, "data-node": node }, ...inside);
  switch (kind) {
    case "polygon":
      return make("polygon", { points: points.join(" ") });
    case "line":
      return make("line", { x1: x, y1: y, x2, y2 });
    case "box":
      return make("rect", { x, y, width: x2 - x, height: y2 - y, rx: size });
    case "ellipse":
      return make("ellipse", { cx: (x + x2) / 2, cy: (y + y2) / 2, rx: (x2 - x) / 2, ry: (y2 - y) / 2 });
    default: {
      const font = { "font-size": size, "font-weight": bold ? "bold" : null };
      return make("text", { x, y, "text-anchor": anchor, ...font }, text);
    }
  }
}

function showsAt([, , , , spans, ifHidden], step, hideUnread) {
  if (ifHidden !== null && ifHidden !== hideUnread) return false;
  if (spans === null) return true;
  for (let i = 0; i < spans.length; i += 2) {
    if (spans[i] <= step && step < spans[i + 1]) return true;
  }
  return false;
}

/** Returns boxAt(node, step): the room that a node takes with its name and tags, or null if it does not show. */
function placesOf(shapes) {
  const own = new Map();
  for (const shape of shapes) {
    const [kind, role, , node] = shape;
    if (kind === "line" || /^(patch|move|probability|pointer|halo.*)$/.test(role)) continue;
    if (!own.has(node)) own.set(node, []);
    own.get(node).push(shape);
  }
  return (node, step) => {
    const points = (own.get(node) ?? []).filter((shape) => showsAt(shape, step, false)).flatMap((shape) => shape[2]);
    const [xs, ys] = [0, 1].map((axis) => points.filter((_, at) => at % 2 === axis));
    return points.length ? [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)] : null;
  };
}

// Small groups, so that a change makes the browser look again at few of a big tree's shapes.
const GROUP = 64;
const MANY_SHAPES = 2000;

/**
 * Returns cull(seen), which turns off the painted groups that lie outside a box, or none if it is null.
 * A browser lays out every text again when the view moves, which for a big tree takes several frames.
 */
function cullingOf(parent, shapes) {
  if (shapes.length < MANY_SHAPES) return () => {};
  const groups = [...parent.children].map((element) => ({ element, left: Infinity, right: -Infinity }));
  shapes.forEach(([, , points, , , , size, text = ""], i) => {
    const [group, reach] = [groups[Math.floor(i / GROUP)], 20 + size * text.length];
    for (let at = 0; at < points.length; at += 2) {
      group.left = Math.min(group.left, points[at] - reach);
      group.right = Math.max(group.right, points[at] + reach);
    }
  });
  return (seen) => {
    for (const { element, left, right } of groups) element.toggleAttribute("hidden", seen !== null && (right < seen[0] || left > seen[2]));
  };
}

/**
 * Paints shapes into an SVG element, and returns show(step, hideUnread).
 * Only the shapes that show are in the page, and a step touches only those that change.
 */
function paintShapes(parent, shapes) {
  // Chromium lays out what is in a hidden <g>, so groups that may be culled are <svg>.
  const newGroup = () => (shapes.length < MANY_SHAPES ? svg("g") : svg("svg", { overflow: "visible" }));
  const groups = Array.from({ length: Math.ceil(shapes.length / GROUP) }, newGroup);
  const elements = new Array(shapes.length).fill(null);
  parent.append(...groups);

  return (step = 0, hideUnread = false) => {
    groups.forEach((group, g) => {
      let inFront = null;
      for (let i = Math.min(shapes.length, (g + 1) * GROUP) - 1; i >= g * GROUP; i--) {
        if (showsAt(shapes[i], step, hideUnread)) {
          elements[i] ??= group.insertBefore(shapeElement(shapes[i]), inFront);
          inFront = elements[i];
        } else if (elements[i]) {
          elements[i].remove();
          elements[i] = null;
        }
      }
    });
  };
}
