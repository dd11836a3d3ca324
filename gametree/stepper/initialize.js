// What each widget does once its code has loaded in a notebook, before it has a view.
/* global saveAsStills */
/* exported initializeWidget */

/** @param {{model: any}} widget */
function initializeWidget({ model }) {
  saveAsStills(model.widget_manager);
  // anywidget lends us only a few of the model's methods, but a listener is given the model itself.
  model.on("change:_loaded", hearThoughLate);
  model.set("_loaded", true);
}

/**
 * If a widget's code takes 2 s to load, as it can in a busy browser however short it is, anywidget
 * rejects every message from Python for good. The messages then go straight to ipywidgets' handler.
 * @param {any} model
 */
async function hearThoughLate(model) {
  try {
    await model._handle_comm_msg({ content: { data: {} } }); // an empty message does nothing
  } catch {
    const plain = Object.getPrototypeOf(model.constructor).prototype;
    model.comm?.on_msg(plain._handle_comm_msg.bind(model));
    model.comm?.send({ method: "request_state" }); // for the changes that were rejected
  }
}
