export type DependencyKind =
  /** `import`, `export … from`, `require`, a type, or a path. */
  | 'static'
  /** `import()`, or asking where a module is. */
  | 'dynamic'
  | 'dependencies'
  | 'devDependencies'
  | 'optionalDependencies'
  | 'peerDependencies';

/** Stands for all that a module exports. */
export const EVERYTHING = '*';

export interface Dependency {
  readonly specifier: string;
  readonly kind: DependencyKind;
  readonly line: number;
  /** The exported names that are used. */
  readonly names: readonly string[];
  /** An `export … from`, whose names the file itself cannot use. */
  readonly passesOn?: boolean;
}
