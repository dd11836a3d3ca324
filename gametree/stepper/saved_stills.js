// JupyterLab saves a widget's id, and reopens it as "model not found". Saving its state too would
// make nbconvert pass over the still, and would leave a student's answers in the file.
// So our widgets, and `interact`, are saved as their stills alone.
/* exported saveAsStills */

const SAVED_VIEW = "application/vnd.jupyter.widget-view+json";
const SAVED_STATE = "application/vnd.jupyter.widget-state+json";
const NOTHING_SHOWN = { data: { "text/plain": "Run this cell to get its controls." } };

/** @param {any} manager The widget manager of a notebook. */
function saveAsStills(manager) {
  const notebook = manager?.context?.model; // only JupyterLab and Notebook 7 have one
  if (!notebook || !manager._modelsSync || notebook.savesStills) return;
  notebook.savesStills = true;
  for (const cell of notebook.cells) if (cell.outputs) reviveStills(cell.outputs, manager);
  const whole = notebook.toJSON.bind(notebook);
  notebook.toJSON = () => {
    const file = whole();
    for (const cell of file.cells) cell.outputs &&= cell.outputs.flatMap((/** @type {any} */ output) => stillsOf(output, manager._modelsSync));
    // Jupyter has a setting that saves the state of every widget.
    const saved = file.metadata.widgets?.[SAVED_STATE]?.state ?? {};
    for (const id in saved) if (isOurState(saved[id].state)) delete saved[id];
    return file;
  };
}

/** @type {(state: any) => boolean} */
const isOurState = (state) => state._anywidget_id?.startsWith("gametree.");

/** @type {(model: any) => any[]} A widget's model, and those of the widgets in it. */
const modelsIn = (model) => (model ? [model, ...(model.get("children") ?? []).flatMap(modelsIn)] : []);

/** @type {(output: any, models: Map<string, any>) => any[]} What is saved in place of an output. */
function stillsOf(output, models) {
  const id = output.data?.[SAVED_VIEW]?.model_id;
  const parts = modelsIn(models.get(id));
  const areas = parts.filter((part) => part.name === "OutputModel");
  const inner = areas.flatMap((area) => area.get("outputs")).flatMap((shown) => stillsOf(shown, models));
  const isOurs = parts.some((part) => isOurState(part.attributes) || part.get("_dom_classes")?.includes("widget-interact"));
  if (!isOurs && !inner.some((shown) => shown.metadata?.gametree_widget)) return [output];
  return (!areas.length ? [output] : inner.length ? inner : [NOTHING_SHOWN]).map((shown) => {
    const data = { ...(shown.data ?? { "text/plain": shown.text ?? shown.traceback.join("\n") }) };
    delete data[SAVED_VIEW];
    return { output_type: "display_data", data, metadata: { ...shown.metadata, gametree_widget: id } };
  });
}

/** @type {(area: any, manager: any) => void} If the kernel outlived the page, its widgets replace their stills. */
function reviveStills(area, manager) {
  /** @type {any[]} */
  const outputs = area.toJSON();
  const ids = outputs.map(({ metadata }) => manager.has_model(metadata?.gametree_widget) && metadata.gametree_widget);
  if (!ids.some(Boolean)) return;
  const live = outputs.map((output, at) => (ids[at] ? { ...output, data: { ...output.data, [SAVED_VIEW]: { version_major: 2, version_minor: 0, model_id: ids[at] } } } : output));
  area.fromJSON(live.filter((_, at) => !ids[at] || ids[at] !== ids[at - 1]));
}
