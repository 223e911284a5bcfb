import { showText } from '../model/beat.ts';

/** Wakes whoever follows a turn. It carries no data, so a slow reader costs no memory. */
export class Pulse {
  #next = Promise.withResolvers<void>();

  get next(): Promise<void> {
    return this.#next.promise;
  }

  readonly wake = (): void => {
    this.#next.resolve();
    this.#next = Promise.withResolvers();
  };

  /** For changes that may come in a flood. */
  wakeSoon(): void {
    showText.add(this.wake);
  }
}
