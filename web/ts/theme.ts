/** Light or dark. An embed's own option comes first, then the reader's choice, and then the system's. */

const KEY = "colloquy.theme";

type Theme = "light" | "dark";

const asTheme = (name?: string | null): Theme | undefined => (name === "light" || name === "dark" ? name : undefined);

/** It reads the query as `web/src/embed.rs` does. */
function embedsTheme(): Theme | undefined {
  const query = new URLSearchParams(location.search);
  return [null, "0", "false"].includes(query.get("embed")) ? undefined : asTheme(query.get("theme"));
}

function showStoredTheme(): void {
  try {
    const theme = embedsTheme() ?? asTheme(localStorage.getItem(KEY));
    if (theme) document.documentElement.dataset.theme = theme;
    else delete document.documentElement.dataset.theme;
  } catch {
    // Storage is denied, so the page stays as it is.
  }
}

/** Shows the stored theme, and follows other tabs' changes to it. A page calls this in its head, before it is painted. */
export function followTheme(): void {
  showStoredTheme();
  // The key is null when the storage has been cleared.
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && showStoredTheme());
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  addEventListener("pageshow", ({ persisted }) => persisted && showStoredTheme());
}

export function switchTheme(): void {
  const { dataset } = document.documentElement;
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // Storage is denied or full, so the choice lasts as long as the page does.
  }
}
