/**
 * Serves one release, whole, from a cache of its own. Every file but the two pages has a hash in its name, so a tab that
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
/** Each page, by every name under which a host may serve it. */
const PAGES = new Map(
  Object.entries({ "": "", "index.html": "", reference: "reference.html", "reference.html": "reference.html" }),
);

self.addEventListener("install", (event) => event.waitUntil(fetchRelease()));
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("message", (event) => {
  if (event.data.takeOver) event.waitUntil(self.skipWaiting());
  if (event.data.running === RELEASE) event.waitUntil(forgetOlderReleases());
});

self.addEventListener("fetch", (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (event.request.method !== "GET" || !address.startsWith(scope)) return;
  const page = PAGES.get(address.slice(scope.length));
  const found =
    page === undefined ? cachedFile(address) : caches.match(scope + page, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(found.then((response) => response ?? fetch(event.request)));
});

/** Fails if the host is halfway through a deployment, and the browser then tries again on a later visit. */
async function fetchRelease(): Promise<void> {
  const names = [...new Set(PAGES.values())];
  const pages = await Promise.all(names.map(async (name) => [scope + name, await fetchPage(name)] as const));
  const cache = await caches.open(CACHE);
  await cache.addAll(
    Object.entries(DIGESTS).map(([name, integrity]) => new Request(name, { integrity, cache: "no-cache" })),
  );
  await Promise.all(pages.map(([address, page]) => cache.put(address, page)));
}

/** A host may add to HTML, so a page has no digest. It may also redirect to it, and a browser refuses a cached redirect. */
async function fetchPage(name: string): Promise<Response> {
  const response = await fetch(scope + name, { cache: "no-cache" });
  const html = await response.text();
  if (!html.includes(RELEASE)) throw new Error("the page is from another release");
  return new Response(html, { headers: response.headers });
}

async function cachedFile(address: string): Promise<Response | undefined> {
  for (const cacheName of [CACHE, ...(await otherReleases())]) {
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
