// Play: a game and a level, beside the board. play.py is the other end.
/* global html, definePage, siteField, siteMenu */

definePage("play", ({ data, call, stage, setAddress }) => {
  /** @type {Fields} */
  let shown = {};
  let isFollowing = false; // the address is being opened, and is no news to the history
  const levels = Object.fromEntries(data.levels.map((/** @type {string} */ level) => [level, level]));
  const controls = { game: siteMenu(data.games), level: siteMenu(levels) };
  const message = html("pre", { class: "site-message", role: "alert" });

  for (const [name, menu] of Object.entries(controls)) {
    menu.addEventListener("change", async () => {
      const address = { ...shown, game: controls.game.value, level: controls.level.value, ...(name === "game" && { moves: "" }) };
      message.textContent = (await call("open", { address })).error ?? "";
    });
  }

  /** @param {{address: Fields}} state */
  function update({ address }) {
    // Back leaves a game whole, and brings back one that was given up for another.
    const isOther = address.game !== shown.game || !(address.moves ?? "").startsWith(shown.moves ?? "");
    setAddress((shown = address), isOther && !isFollowing);
    controls.game.value = address.game;
    controls.level.value = address.level;
  }

  /** @param {Fields} address */
  async function open(address) {
    isFollowing = true;
    controls.level.value = "medium";
    const answer = await call("open", { address });
    isFollowing = false;
    return answer;
  }

  const hint = "Make a move. Then press Computer's search to step through what it looked at, or Move values to see what each of your moves is worth.";
  const element = html(
    "div",
    { class: "site-page site-play" },
    html("section", { class: "site-choose" }, html("h2", {}, "Play the computer"), siteField("Game", controls.game), siteField("Level", controls.level), message),
    html("div", { class: "site-work" }, stage),
    html("section", { class: "site-rest" }, html("p", { class: "site-hint" }, hint)),
  );
  return { element, open, update };
});
