export interface Violation {
  /** `layering`, `frozen`, `diagram`, or a boundary's constraint. */
  readonly constraint: string;
  readonly file: string;
  readonly line: number;
  readonly message: string;
}
