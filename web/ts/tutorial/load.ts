/** The part of the tutorial that a first visit loads. */

import type { LessonError } from "../api";
import type { Ask, Highlight, Tell } from "../editor/page";
import type { Lesson } from "./lesson";

const views = new WeakMap<Element, Lesson>();
const UNLOADED = "The lesson could not be loaded. Reload while online.";

/** With no name, it is the first that has not been passed. Gives JSON for a Rust `Result`. */
export async function fetchLesson(name?: string): Promise<string> {
  const course = await import("./course").catch(() => undefined);
  return JSON.stringify(course?.open(name) ?? { Err: "NotLoaded" satisfies LessonError });
}

/** The exercise and its standing are JSON. */
export async function showLesson(
  host: Element,
  exercise: string,
  standing: string,
  ask: Ask,
  tell: Tell,
  highlight: Highlight,
): Promise<void> {
  const module = await import("./lesson").catch(() => undefined);
  if (!module) host.textContent = UNLOADED;
  if (!module || !host.isConnected) return;
  const view = views.get(host) ?? new module.Lesson(host, { ask, tell, highlight });
  views.set(host, view);
  await view.show(JSON.parse(exercise), JSON.parse(standing));
}
