/** What the page and the engine say of an exercise. */

import type { Highlight } from "../editor/colours";
import type { Ask, File, Tell } from "../editor/page";

export interface Exercise {
  text: string;
  /** Empty while it is being written. */
  starter: File[];
  lesson?: string;
}

/** The exercise's text, once read. Each part but a title is HTML that the engine has made safe. */
export interface Sheet {
  title: string;
  text: string;
  task: string;
  hints: string[];
  solution: { text: string; files: File[] } | null;
  checks: { title: string; source: string }[];
  flaws: { line: number; message: string }[];
}

export interface Standing {
  /** Those of the files in the editor. */
  names: string[];
  isEdited: boolean;
  isEmbedded: boolean;
  isReadOnly: boolean;
  isInRoom: boolean;
  /** What was last put to the checks. */
  candidate: "Project" | "Solution" | null;
  isWorking: boolean;
  /** Whether the files are as they were then. */
  isCurrent: boolean;
  refusal: string | null;
  /** One for each check, once they have all been tried. */
  failures: ([reason: string, hasRun: boolean] | null)[];
}

export interface Page {
  ask: Ask;
  tell: Tell;
  highlight: Highlight;
}

export const hasPassed = ({ failures }: Standing) => failures.length > 0 && failures.every((failure) => !failure);
