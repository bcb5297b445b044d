/** The page's end of the service worker. Where the browser allows none, the site works online as ever. */

let registration: ServiceWorkerRegistration | undefined;

export function keepOffline(onUpdate: () => void): void {
  register(onUpdate).catch((error) => console.info("Colloquy will not work offline here:", error));
}

async function register(onUpdate: () => void): Promise<void> {
  const workers = navigator.serviceWorker;
  const ours = await workers.register("service-worker.js");
  registration = ours;
  const watch = (worker: ServiceWorker | null) =>
    worker?.addEventListener("statechange", () => {
      if (worker.state === "installed" && ours.active && ours.active !== worker) onUpdate();
    });
  watch(ours.installing);
  ours.addEventListener("updatefound", () => watch(ours.installing));
  if (ours.waiting && ours.active) onUpdate();
  workers.controller?.postMessage({
    running: document.querySelector<HTMLMetaElement>("[name=colloquy-release]")?.content,
  });
  // A tab may stay open for a whole term.
  document.addEventListener("visibilitychange", () => document.hidden || seekUpdate());
}

export function seekUpdate(): void {
  // With no network there is nothing to find.
  registration?.update().catch(() => {});
}

/** `fragment` is what to open in place of the present address's. */
export function takeUpdate(fragment?: string): void {
  const waiting = registration?.waiting;
  const reload = () => {
    // Any sooner, Chromium would ask the old worker for the icon again, and that puts off the new one's start.
    if (fragment) history.replaceState(null, "", fragment);
    location.reload();
  };
  if (!waiting) return void reload();
  waiting.addEventListener("statechange", () => waiting.state === "activated" && reload());
  waiting.postMessage({ takeOver: true });
}
