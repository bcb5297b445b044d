/** What the page lends the maps. */

import type { Span } from "../api";

export interface Page {
  hue(agent: string): number;
  light(span: Span): void;
}
