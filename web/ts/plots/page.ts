/** What a plot may ask of the page. */

import type { Replay, StudyRun } from "../api";

export type Page = {
  /** The style that gives a `tinted` element the colour of an agent or a project. */
  tint(position: number | null): string;
  choose(chosen: Replay | StudyRun): void;
};
