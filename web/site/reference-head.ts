/** The Reference's script. It is not deferred, since the theme must be set before anything is painted. */

import { followTheme } from "../ts/theme";
import { offerSearch } from "./reference-search";

followTheme();
addEventListener("DOMContentLoaded", offerSearch);
