// The slider for x or p, under the plot of the root's value.

function createSlider(player, ask) {
  const marker = html("div", { class: "gt-x-marker" });
  const plot = html("div", { class: "gt-x-plot", role: "img", "aria-label": "The value of the root, and of each move, against the unknown" });
  const slider = html("input", { type: "range", min: 0 });
  const field = textField(5);
  const letter = html("span", {});
  const message = html("pre", { class: "gt-edit-message", role: "alert" });
  const element = html("div", { class: "gt-x" }, plot, html("div", { class: "gt-x-row" }, html("label", {}, letter, field), slider), message);
  let shown = {};
  let wanted = null;
  let isBusy = false;
  let drawnX = null;
  let isTyping = false;

  /** One request at a time, so that a quick drag leaves no queue in the kernel. */
  async function slideTo(text) {
    wanted = text;
    if (isBusy) return;
    isBusy = true;
    let isTaken = true;
    for (let sent = null; sent !== wanted; ) {
      sent = wanted;
      const { ok, error } = await ask("set_x", { x: sent });
      message.textContent = error ?? "";
      isTaken = ok;
    }
    isBusy = false;
    if (!isTaken) show(shown, drawnX); // the controls go back to the x of the picture
  }

  slider.addEventListener("input", () => slideTo((field.value = shown.stops[slider.value][1])));
  slider.addEventListener("pointerup", () => player.root.focus({ preventScroll: true }));
  slider.addEventListener("keydown", (event) => /^(Arrow|Home|End)/.test(event.key) && event.stopPropagation());
  onEnter(field, () => player.root.focus({ preventScroll: true })); // leaving it is the change
  field.addEventListener("input", () => (isTyping = true));
  field.addEventListener("blur", () => (isTyping = false));
  field.addEventListener("change", () => slideTo(field.value));

  function show(data, x) {
    drawnX = x;
    element.hidden = !x || !data.stops;
    if (element.hidden) return;
    if (data !== shown) {
      shown = data;
      letter.textContent = `${data.letter} =`;
      field.setAttribute("aria-label", `Value of ${data.letter}`);
      slider.setAttribute("aria-label", `Slide ${data.letter}`);
      const picture = data.svg && new DOMParser().parseFromString(data.svg, "image/svg+xml").documentElement;
      plot.replaceChildren(...(picture ? [picture, marker] : []));
      slider.max = data.stops.length - 1;
    }
    plot.hidden = !data.svg || player.state.hideUnread; // it would give the leaves away
    const stops = data.stops.map(([at]) => at);
    if (!isBusy || wanted === x[1] || wanted !== data.stops[slider.value][1]) {
      const gaps = stops.map((at) => Math.abs(at - x[0]));
      slider.value = gaps.indexOf(Math.min(...gaps));
      if (!isTyping) field.value = x[1];
    }
    slider.setAttribute("aria-valuetext", x[1]);
    if (!data.svg) return;
    const [left, bottom, width, height] = data.frame;
    const across = left + (width * (x[0] - stops[0])) / (stops.at(-1) - stops[0]);
    Object.assign(marker.style, { left: `${100 * across}%`, bottom: `${100 * bottom}%`, height: `${100 * height}%` });
  }

  return { element, show };
}
