/** What the page lends the maps. */

import type { Span } from "../api";

export interface Page {
  /** The agent who made the latest step, and then those who heard it. */
  involved: string[];
  hue(agent: string): number;
  light(span: Span): void;
}
