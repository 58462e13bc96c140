/** Things that are disposed of together, the last one first. It stands in for `DisposableStack`, which Node 20 lacks. */
export class Disposables implements Disposable {
  readonly #owned: Disposable[] = [];

  /** Takes ownership of something, and returns it. */
  use<T extends Disposable>(resource: T): T {
    this.#owned.push(resource);
    return resource;
  }

  [Symbol.dispose](): void {
    while (this.#owned.length > 0) this.#owned.pop()![Symbol.dispose]();
  }
}
