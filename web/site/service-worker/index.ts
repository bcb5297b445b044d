/**
 * Serves one release, whole, from a cache of its own. Every file but the page has a hash in its name, so a tab that
 * still runs an older release goes on finding its own files, in that release's cache.
 */

declare const self: ServiceWorkerGlobalScope;
/** The build fills these in. */
declare const RELEASE: string;
declare const DIGESTS: Record<string, string>;

const { scope } = self.registration;
/** Other copies of the site may share this origin. */
const CACHE_PREFIX = `colloquy ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE;

self.addEventListener("install", (event) => event.waitUntil(fetchRelease()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data.takeOver) event.waitUntil(self.skipWaiting());
  if (event.data.running === RELEASE) event.waitUntil(forgetOlderReleases());
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const isPage = address === scope || address === `${scope}index.html`;
  event.respondWith(cached(isPage ? scope : address).then((response) => response ?? fetch(event.request)));
});

/** Fails if the host is halfway through a deployment, and the browser then tries again on a later visit. */
async function fetchRelease(): Promise<void> {
  // A host may add to the HTML, so that has no digest.
  const page = await fetch(scope, { cache: "no-cache" });
  if (!(await page.clone().text()).includes(RELEASE)) throw new Error("the page is from another release");
  const cache = await caches.open(CACHE);
  await cache.addAll(
    Object.entries(DIGESTS).map(([name, integrity]) => new Request(name, { integrity, cache: "no-cache" })),
  );
  await cache.put(scope, page);
}

async function cached(address: string): Promise<Response | undefined> {
  for (const cacheName of [CACHE, ...(address === scope ? [] : await otherReleases())]) {
    const response = await caches.match(address, { cacheName, ignoreVary: true });
    if (response) return response;
  }
}

async function otherReleases(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
}

/** A tab runs this release. If it is the only one, and no newer release is on its way, no other cache is needed. */
async function forgetOlderReleases(): Promise<void> {
  const [names, tabs] = await Promise.all([otherReleases(), self.clients.matchAll({ type: "window" })]);
  if (tabs.length > 1 || self.registration.installing || self.registration.waiting) return;
  await Promise.all(names.map((name) => caches.delete(name)));
}

export {};
