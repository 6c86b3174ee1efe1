import type { TypedArray } from '@hcomm/plugin-api';

/** Beside longer arrays, asking Node-API for their addresses costs nothing to speak of. */
const MOST_ELEMENTS = 16 * 1024;

/**
 * The arrays whose addresses the addon has from the last launch. Bytes never move, and an array
 * that loses them changes its length. They are held only until the event loop turns.
 */
export class KnownArrays {
  #input: TypedArray | undefined;
  #output: TypedArray | undefined;
  #inputLength = 0;
  #outputLength = 0;
  #holding = false;

  are(input: TypedArray, output: TypedArray): boolean {
    return (
      input === this.#input &&
      output === this.#output &&
      input.length === this.#inputLength &&
      output.length === this.#outputLength
    );
  }

  set(input: TypedArray, output: TypedArray): void {
    this.#inputLength = input.length;
    this.#outputLength = output.length;
    const kept = this.#inputLength + this.#outputLength <= MOST_ELEMENTS;
    this.#input = kept ? input : undefined;
    this.#output = kept ? output : undefined;
    if (!kept || this.#holding) return;
    this.#holding = true;
    setImmediate(this.#forget).unref();
  }

  readonly #forget = (): void => {
    this.#input = this.#output = undefined;
    this.#holding = false;
  };
}
