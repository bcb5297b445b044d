/** `finish.ts` writes this into the playground's head, so that it runs before anything is painted. */

import { followTheme } from "../ts/theme";

followTheme();
