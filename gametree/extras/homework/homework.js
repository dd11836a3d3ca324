// What stands above and below an assignment's quizzes: the id, and the file to hand in.
/* global html, openChannel */
/* exported renderHomework */

/** @typedef {ReturnType<typeof openChannel>} HomeworkChannel */
/** @typedef {{parts: HTMLElement[], show: (about: any) => void}} HomeworkPanel */

/** @type {(channel: HomeworkChannel) => HomeworkPanel} */
function createIdPanel(channel) {
  const [title, said, row] = [html("h2"), html("p", { role: "status" }), html("div")];
  const warning = html("p", { class: "gt-warning", role: "alert" });
  const field = html("input", { autocomplete: "off", autocapitalize: "off", spellcheck: "false" });
  let [screen, isAsking] = ["", false];

  /** @param {[string, string]} button Its action and its label. */
  function createButton([action, label]) {
    const button = html("button", { type: "button" }, label);
    button.addEventListener("click", async (/** @type {MouseEvent} */ event) => {
      if (isAsking || event.detail > 1) return; // a second click could land on the next screen
      isAsking = true;
      await channel.tell(action, { student: field.value });
      isAsking = false;
    });
    return button;
  }

  field.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && !event.isComposing) row.querySelector("button").click();
  });
  return {
    parts: [title, said, warning, row],
    show(about) {
      // Someone has opened the notebook while its kernel holds an id. They may be someone else.
      if (!screen && about.isTyped) channel.tell("leave");
      title.textContent = about.title;
      if (said.textContent !== about.text) said.textContent = about.text;
      warning.textContent = about.warning;
      warning.hidden = !about.warning;
      if (screen === about.screen) return;
      const hadFocus = row.contains(document.activeElement);
      screen = about.screen;
      field.value = about.field ?? "";
      const label = about.field === null ? [] : [html("label", {}, "Your id ", field)];
      row.replaceChildren(...label, ...about.buttons.map(createButton));
      if (hadFocus && screen !== "work") row.querySelector("input, button").focus();
    },
  };
}

/** @type {(channel: HomeworkChannel) => HomeworkPanel} */
function createHandInPanel(channel) {
  const [left, done] = [html("p", { class: "gt-left" }), html("p", { role: "status" })];
  const download = html("button", { type: "button" }, "Download my answers");
  download.addEventListener("click", async (/** @type {MouseEvent} */ event) => {
    if (event.detail > 1) return; // a double click is for one file
    const reply = await channel.tell("download");
    if (!reply.ok) return;
    const href = URL.createObjectURL(new Blob(/** @type {BlobPart[]} */ (reply.buffers), { type: "application/json" }));
    // VS Code saves only what a link in the page asks for.
    const link = done.appendChild(html("a", { href, download: reply.name }));
    link.click();
    setTimeout(URL.revokeObjectURL, 60_000, href); // a browser may first ask where to save it
    done.textContent = `Downloaded ${reply.name}. Hand in that file. If you change an answer, download it again.`;
  });
  return {
    parts: [html("h2", {}, "Hand in"), left, html("div", {}, download), done],
    show(about) {
      left.textContent = about.left || "Every question is answered.";
      left.classList.toggle("gt-warning", Boolean(about.left));
    },
  };
}

/** @param {{model: any, el: Element}} widget */
function renderHomework({ model, el }) {
  const channel = openChannel(model, el);
  const panel = ("title" in model.get("_about") ? createIdPanel : createHandInPanel)(channel);
  const root = html("div", { class: "gt gt-homework tex2jax_ignore mathjax_ignore" }, ...panel.parts, channel.notice);
  // JupyterLab would take a bare key as a command.
  root.addEventListener("keydown", (/** @type {KeyboardEvent} */ event) => {
    if (!event.ctrlKey && !event.metaKey && event.key !== "Escape") event.stopPropagation();
  });
  const show = () => panel.show(model.get("_about"));
  show();
  model.on("change:_about", show);
  el.append(root);
  return () => {
    model.off("change:_about", show);
    channel.close();
    root.remove();
  };
}
