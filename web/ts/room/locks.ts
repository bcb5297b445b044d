/** A Web Lock for each stream of one interaction. */

export class Locks {
  private readonly prefix: string;
  private readonly requests = new Map<number, AbortController>();

  constructor(interaction: string) {
    this.prefix = `colloquy ${interaction} `;
  }

  /** Takes the place of any earlier request for the stream. Ends, with true, if another tab steals the lock. */
  async hold(stream: number, steal: boolean, onGrant: () => void): Promise<boolean> {
    const request = new AbortController();
    const { signal } = request;
    this.requests.get(stream)?.abort();
    this.requests.set(stream, request);
    const keep = () =>
      new Promise((release) => {
        if (signal.aborted) return release(undefined);
        signal.onabort = release;
        onGrant();
      });
    try {
      await navigator.locks.request(this.prefix + stream, steal ? { steal } : { signal }, keep);
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
    }
    return !signal.aborted;
  }

  releaseAll(): void {
    for (const request of this.requests.values()) request.abort();
  }

  async survey(): Promise<number[]> {
    const names = ((await navigator.locks.query()).held ?? []).map((lock) => lock.name ?? "");
    const streams = names.filter((name) => name.startsWith(this.prefix)).map((name) => name.slice(this.prefix.length));
    return streams.filter((stream) => /^\d{1,9}$/.test(stream)).map(Number);
  }
}
