/** The part of the diagrams that a first visit loads. */
import type { Ask, Tell } from "../editor/page";
import type { Diagrams } from ".";

const views = new WeakMap<Element, Diagrams>();

export async function showDiagrams(host: Element, ask: Ask, tell: Tell): Promise<void> {
  try {
    const module = await import(".");
    if (!host.isConnected) return;
    const view = views.get(host) ?? new module.Diagrams(host, ask, tell);
    views.set(host, view);
    await view.refresh();
  } catch {
    host.textContent = "The diagrams could not be loaded. Reload while online.";
  }
}
