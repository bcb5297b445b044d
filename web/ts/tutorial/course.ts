/** The tutorial's lessons, and which of them the person has passed. */

import type { Lesson } from "../../site/lessons";
import type { LessonError } from "../api";
import { storage } from "../storage";

/** The build fills this in. */
declare const LESSONS: string;

export const lessons: Lesson[] = JSON.parse(LESSONS);

const keyOf = (name: string) => `colloquy.passed.${name}`;
/** Without storage, progress lasts as long as the tab. */
const passedHere = new Set<string>();

export const isPassed = (name: string) => passedHere.has(name) || storage.get(keyOf(name)) !== null;

export function notePassed(name: string): void {
  passedHere.add(name);
  // If this fails, the page already says that it is not saving.
  if (storage.get(keyOf(name)) === null) storage.set(keyOf(name), "1");
}

/** A lesson as the page's `Snapshot`, or why there is none. */
export function open(wanted?: string) {
  // A link may have taken the end of its sentence with it.
  const name = wanted?.replace(/\W+$/, "") ?? (lessons.find(({ name }) => !isPassed(name)) ?? lessons[0])?.name;
  const lesson = lessons.find((lesson) => lesson.name === name);
  if (!lesson) return { Err: { Unknown: name?.slice(0, 60) ?? "" } satisfies LessonError };
  const { title, text, files, file, view } = lesson;
  const moment = { file: files.findIndex(({ name }) => name === file), view, plays: true };
  return { Ok: { title, files, exercise: { text, starter: files, lesson: name }, moment } };
}
