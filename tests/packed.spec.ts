import { buildSync } from "esbuild";
import { pack } from "../web/site/shrink";
import { expect, test } from "./support/playground";

// Only a published build has packed modules, so this tries the packing by itself.
test("a packed module compiles, and one that is cut short or missing fails", async ({ page }) => {
  const name = Buffer.from("filler");
  const section = Buffer.concat([Buffer.of(0, 127, name.length), name, Buffer.alloc(120, 7)]);
  const packed = pack(Buffer.concat([Buffer.from("\0asm\x01\0\0\0"), ...Array(2_000).fill(section)]));
  await page.route("http://localhost/**", (route) => {
    const body = { "/": "", "/whole": packed, "/cut": packed.subarray(0, -40) }[
      new URL(route.request().url()).pathname
    ];
    return route.fulfill(body === undefined ? { status: 404 } : { body });
  });
  await page.goto("http://localhost/");
  const { outputFiles } = buildSync({ entryPoints: ["web/site/shrink/unpack.ts"], bundle: true, write: false });
  await page.addScriptTag({ content: outputFiles[0]?.text });
  const sections = (address: string) =>
    page.evaluate(async (address) => {
      const module = await WebAssembly.compileStreaming(Reflect.get(window, "unpackModule")(address));
      return WebAssembly.Module.customSections(module, "filler").length;
    }, address);
  expect(await sections("whole")).toBe(2_000);
  await expect(sections("cut")).rejects.toThrow();
  await expect(sections("missing")).rejects.toThrow("404");
});
