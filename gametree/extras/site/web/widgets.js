// The widgets that Python opens: their models, and their views.
/* global html */
/* exported createModel, showWidget */

/** @typedef {ReturnType<typeof createModel>} Model */

/**
 * As much of anywidget's model as our widgets use. It also fires "saved" after a change that was made here.
 * @param {Record<string, any>} traits
 * @param {(data: object) => void} send
 */
function createModel(traits, send) {
  /** @type {{event: string, listener: Function}[]} */
  let listeners = [];
  /** @type {Record<string, any>} */
  let unsaved = {};
  let unechoed = 0;

  /** @type {(event: string, ...given: unknown[]) => void} */
  function fire(event, ...given) {
    for (const each of [...listeners]) if (each.event === event) each.listener(...given);
  }

  /** @param {Record<string, any>} changes All of them are made before any listener is called. */
  function take(changes) {
    const names = Object.keys(changes).filter((name) => traits[name] !== changes[name]);
    Object.assign(traits, changes);
    for (const name of names) fire(`change:${name}`);
  }

  return {
    get: (/** @type {string} */ name) => traits[name],
    set(/** @type {string} */ name, /** @type {unknown} */ value) {
      if (traits[name] !== value) unsaved[name] = value;
      take({ [name]: value });
    },
    save_changes() {
      if (!Object.keys(unsaved).length) return;
      send({ method: "update", state: unsaved });
      unsaved = {};
      unechoed += 1;
      fire("saved");
    },
    send: (/** @type {object} */ content) => send({ method: "custom", content }),
    on: (/** @type {string} */ event, /** @type {Function} */ listener) => void listeners.push({ event, listener }),
    off(/** @type {string} */ event, /** @type {Function} */ listener) {
      listeners = listeners.filter((each) => each.event !== event || each.listener !== listener);
    },
    hear(/** @type {any} */ { method, state, content }, /** @type {unknown[]} */ buffers) {
      if (method === "custom") fire("msg:custom", content, buffers);
      // The last echo settles a change that crossed one of Python's. Earlier echoes are out of date.
      else if (method === "update" || --unechoed === 0) take(state);
    },
  };
}

/** @type {Map<string, Promise<any>>} Each kind of widget's module, by its code. */
const widgetModules = new Map();

/**
 * Show a widget at the end of `parent`. Resolves to a function that removes the view.
 * @type {(models: Map<string, Model>, id: string, parent: HTMLElement) => Promise<() => void>}
 */
async function showWidget(models, id, parent) {
  const model = models.get(id);
  if (!model) return () => {};
  const el = parent.appendChild(html("div", { class: "site-widget" }));
  const code = model.get("_esm");
  if (code && !widgetModules.has(code)) {
    document.getElementById("site-css")?.before(html("style", {}, model.get("_css") ?? ""));
    widgetModules.set(code, import(URL.createObjectURL(new Blob([code], { type: "text/javascript" }))));
  }
  const cleanUp = code ? (await widgetModules.get(code)).default.render({ model, el }) : showBox(models, model, el);
  return () => {
    cleanUp?.();
    el.remove();
  };
}

/** @type {(models: Map<string, Model>, box: Model, el: HTMLElement) => () => void} Shows a VBox's children. */
function showBox(models, box, el) {
  /** @type {Map<string, Promise<() => void>>} */
  const views = new Map();
  function draw(/** @type {string[]} */ children) {
    for (const [child, view] of views) {
      if (!children.includes(child) && views.delete(child)) view.then((remove) => remove());
    }
    for (const child of children) {
      if (!views.has(child)) views.set(child, showWidget(models, child.replace("IPY_MODEL_", ""), el));
    }
  }
  box.on("change:children", () => draw(box.get("children")));
  draw(box.get("children") ?? []);
  return () => draw([]);
}
