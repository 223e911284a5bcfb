const BEAT_MS = 66;

/**
 * Work that can wait a fifteenth of a second. All streams share a beat, so the process wakes once for all of them, and
 * does the same work for each while that code is in the processor's cache.
 */
export class Beat {
  readonly #due = new Set<() => unknown>();
  /** A time and not a flag, since a host may drop the timer with the request that set it. */
  #timerAt = 0;

  /** Runs `work` on the next beat, once however often it is added. */
  add(work: () => unknown): void {
    this.#due.add(work);
    const now = performance.now();
    if (now < this.#timerAt) return;
    const wait = BEAT_MS - (now % BEAT_MS);
    this.#timerAt = now + wait;
    setTimeout(() => {
      this.#timerAt = 0;
      this.runNow();
    }, Math.ceil(wait));
  }

  readonly runNow = (): void => {
    for (const work of this.#due) work();
    this.#due.clear();
  };
}

/** Shows readers the text that has come since the last beat. */
export const showText = new Beat();

/** The model calls that are in the middle of a text, by the signal that their `fetch` gets. Only their bytes can wait. */
export const midText = new WeakSet<AbortSignal>();
