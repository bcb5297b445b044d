/** The part of the plots that a first visit loads. */

/** `choose` is given, as JSON, the run or the sample that the person picks. */
export async function showPlot(
  host: Element,
  kind: "graph" | "study",
  json: string,
  hues: Uint32Array,
  choose: (json: string) => void,
): Promise<void> {
  try {
    const plots = await import(".");
    const page = {
      tint: (position: number | null) =>
        position === null ? "--hue: 0; --chroma: 0" : `--hue: ${hues[position % hues.length]}`,
      choose(chosen: unknown) {
        // On a narrow screen, the run's stage is far above the plot.
        host.closest(".run")?.scrollIntoView();
        choose(JSON.stringify(chosen));
      },
    };
    host.replaceChildren(...(await plots[kind](JSON.parse(json), page)));
  } catch {
    host.textContent = "This could not be drawn. Reload while online.";
  }
}
