/** A solved game's table has no leaves, pseudocode or fine steps. */
function renderTable({ model, el }) {
  const { player, unmount } = mountStepper(model, el);
  player.root.setAttribute("aria-label", "A table of positions. The arrow keys step through its filling.");
  for (const part of player.root.querySelectorAll(".gt-switches, .gt-count")) part.hidden = true;
  return unmount;
}
