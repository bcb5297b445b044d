/** What holds for a click anywhere in the page. */

/** The first click may put another control under the pointer, so the second is dropped. Step, for one, `repeats`. */
export function dropSecondClicks(): void {
  const drop = (event: MouseEvent) => {
    const control = event.detail > 1 && (event.target as Element).closest("button, a[href], [role=button]");
    if (!control || control.closest(".repeats")) return;
    event.stopImmediatePropagation();
    if (event.type === "click") event.preventDefault();
  };
  // CodeMirror's buttons act when they are pressed.
  for (const type of ["mousedown", "click"] as const) addEventListener(type, drop, { capture: true });
}

/**
 * A frame that is sandboxed without `allow-forms` fires no submit event, and nor does a tab that it opens. None of our
 * forms is ever sent, so the page fires the event itself. Enter in a field also comes as a click on the form's button.
 */
export function submitByClicks(): void {
  addEventListener("click", (event) => {
    const submitter = (event.target as Element).closest("button");
    if (event.defaultPrevented || submitter?.type !== "submit" || !submitter.form) return;
    event.preventDefault();
    if (!submitter.form.reportValidity()) return;
    submitter.form.dispatchEvent(new SubmitEvent("submit", { bubbles: true, cancelable: true, submitter }));
  });
}
