import type { Page } from "@playwright/test";

/** Milliseconds from a key going down until a frame has been drawn: the first, and the first with this element's new text. */
export async function timeKey(page: Page, key: string, selector: string): Promise<{ echo: number; change: number }> {
  const watch = await page.evaluateHandle((selector) => {
    const shown = () => document.querySelector(selector)?.textContent;
    const before = shown();
    const pressed = new Promise<number>((resolve) =>
      addEventListener("keydown", (event) => resolve(event.timeStamp), { once: true, capture: true }),
    );
    const until = async (isThere: () => boolean) => {
      const start = await pressed;
      do await new Promise(requestAnimationFrame);
      while (!isThere());
      await new Promise((resolve) => setTimeout(resolve));
      return performance.now() - start;
    };
    return { times: Promise.all([until(() => true), until(() => shown() !== before)]) };
  }, selector);
  await page.keyboard.press(key);
  const [echo, change] = await watch.evaluate(({ times }) => times);
  return { echo, change };
}
