import type { Executable, Phase, Signature, TypedArray } from '@hcomm/plugin-api';
import { hashText } from '@hcomm/plugin-api/internal';

/** A call that is ready to launch. It is loaded at its first launch, so a graph loads nothing. */
export class Prepared {
  loaded: Executable | undefined;
  #labelled: Signature;
  #launches = 0;

  constructor(
    private readonly unlabelled: Signature,
    private readonly load: () => Executable,
  ) {
    this.#labelled = unlabelled;
  }

  get executable(): Executable {
    return (this.loaded ??= this.load());
  }

  get algorithm(): string {
    return String(this.unlabelled.fields.algorithm);
  }

  /** Counts a launch. */
  launchedBefore(): boolean {
    return this.#launches++ > 0;
  }

  signature(label: string | undefined): Signature {
    if (label === undefined) return this.unlabelled;
    if (this.#labelled.fields.label === label) return this.#labelled;
    return (this.#labelled = withLabel(this.unlabelled, label));
  }

  phase(input: TypedArray, output = input): Phase {
    return { executable: this.executable, input, output };
  }
}

export function withLabel({ hash, fields }: Signature, label: string | undefined): Signature {
  if (label === undefined) return { hash, fields };
  return { hash: hashText(`label=${label}`, hash), fields: { ...fields, label } };
}
