// Ties the player to the widget's model. Steps are reported to the kernel, but never wait for it.

const SYNCED = { step: "step", grain: "_grain", hideUnread: "hide_unread", showCode: "code" };
const STEPPER_TOOLS = []; // a feature's script adds a function here, which returns its own clean-up

/** Returns the player and a function that cleans up. */
function mountStepper(model, el, hooks = {}) {
  const stateOf = () => Object.fromEntries(Object.entries(SYNCED).map(([key, trait]) => [key, model.get(trait)]));
  let shown = model.get("_data");
  let isReporting = false;

  const player = createPlayer(el, shown, stateOf(), {
    changed(state) {
      isReporting = true;
      for (const [key, trait] of Object.entries(SYNCED)) model.set(trait, state[key]);
      isReporting = false;
      model.save_changes();
    },
    ...hooks,
  });

  function refresh() {
    if (isReporting) return;
    if (shown === model.get("_data")) return player.set(stateOf());
    shown = model.get("_data");
    player.load(shown, stateOf());
  }

  const events = ["_data", ...Object.values(SYNCED)].map((trait) => `change:${trait}`);
  events.forEach((event) => model.on(event, refresh));
  const unmount = () => {
    events.forEach((event) => model.off(event, refresh));
    player.destroy();
  };
  return { player, unmount };
}

function renderStepper({ model, el }) {
  const channel = openChannel(model, el);
  const { player, unmount } = mountStepper(model, el, {
    fold: (request) => channel.tell("fold", request),
    view: (view) => channel.tell("view", { view }),
  });
  const cleanUps = [...STEPPER_TOOLS.map((add) => add(model, player, channel)), channel.close, unmount];
  player.root.append(channel.notice);
  return () => cleanUps.forEach((cleanUp) => cleanUp());
}
