/** What one generator makes of the repository. */
export interface Output {
  /** Each file's text, by its path from the root. */
  readonly files: ReadonlyMap<string, string>;
  /** Faults in the public surface, which only a change to the source mends. */
  readonly problems: readonly string[];
}

export const REFERENCE_FOLDER = 'docs/api';

/** The folder of a package that holds its reports. */
export const REPORT_FOLDER = 'api';

/** `@hccl/ops/custom` becomes `hccl-ops-custom`. */
export const fileNameOf = (specifier: string): string =>
  specifier.replace('@', '').replaceAll('/', '-');
