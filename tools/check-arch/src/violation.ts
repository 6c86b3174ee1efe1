/** One place that breaks a rule. */
export interface Violation {
  /** `layering`, `acyclic`, `frozen`, `diagram`, or a boundary's constraint. */
  readonly constraint: string;
  /** Relative to the root. */
  readonly file: string;
  readonly line: number;
  readonly message: string;
}
