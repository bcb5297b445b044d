/** The presenter's mode. The styles and the keys go by an attribute of the root. */

const root = document.documentElement;
const isPresenting = () => root.hasAttribute("data-presenting");

export function switchPresenting(): void {
  // A browser may refuse the whole screen, and the mode is still of use in a window.
  if (root.toggleAttribute("data-presenting")) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) void document.exitFullscreen();
  // A clicker's keys must not go to the button, nor to an editor that is now hidden.
  if (isPresenting() && document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

export function leavePresentingOnEscape(): void {
  const leave = () => root.removeAttribute("data-presenting");
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? leave());
  addEventListener("keydown", ({ key }) => key === "Escape" && isPresenting() && switchPresenting());
}
