/** The presenter's mode. The styles and the keys go by an attribute of the root. */

const root = document.documentElement;
const isPresenting = () => root.hasAttribute("data-presenting");

/** What had the keyboard's focus before. */
let opener: HTMLElement | undefined;

function enter(): void {
  root.setAttribute("data-presenting", "");
  // A browser may refuse the whole screen, and the mode is still of use in a window.
  root.requestFullscreen?.().catch(() => {});
  opener = document.activeElement instanceof HTMLElement ? document.activeElement : undefined;
  // A clicker's keys must not go to the button, nor to an editor that is now hidden.
  opener?.blur();
}

function leave(): void {
  if (!isPresenting()) return;
  root.removeAttribute("data-presenting");
  if (document.fullscreenElement) void document.exitFullscreen();
  if (document.activeElement === document.body) opener?.focus();
}

export const switchPresenting = (): void => (isPresenting() ? leave() : enter());

export function leavePresentingOnEscape(): void {
  document.addEventListener("fullscreenchange", () => document.fullscreenElement ?? leave());
  addEventListener("keydown", ({ key }) => key === "Escape" && leave());
}
