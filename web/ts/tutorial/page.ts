/** What the page lends a lesson. */

import type { ExerciseStatus } from "../api";
import type { Ask, Highlight, Tell } from "../editor/page";

export interface Page {
  ask: Ask;
  tell: Tell;
  highlight: Highlight;
}

export const hasPassed = ({ failures }: ExerciseStatus) => failures.length > 0 && failures.every((it) => !it);
