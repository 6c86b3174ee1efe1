import { readFileSync } from 'node:fs';
import { z } from 'zod';

/** Relative to the root of the workspace, with forward slashes. */
const globs = z.array(z.string().min(1));

const layer = z.strictObject({
  name: z.string(),
  /** It need not exist yet. */
  folder: z.string(),
  mayImport: z.array(z.string()),
  /** Plugins: allowed only as a peer dependency, and in `import()` by package name. */
  mayLoad: z.array(z.string()).default([]),
});

/** No file in `from` may depend on a file in `to`, directly or through re-exports. */
const boundary = z.strictObject({
  constraint: z.string(),
  why: z.string(),
  from: globs.min(1),
  to: globs.min(1),
  /** Interfaces: what they export may be used. */
  through: globs.default([]),
});

const schema = z
  .strictObject({
    version: z.literal(1),
    /** The folders that hold a package. */
    workspace: globs.min(1),
    /** The packages that are checked. Each must be one of `layers`. */
    layered: globs.min(1),
    /** Packages that any layer may use outside its `src`, to build and test itself. */
    tooling: globs.default([]),
    ignore: globs.default(['**/node_modules/**', '**/dist/**']),
    layers: z.array(layer),
    boundaries: z.array(boundary).default([]),
  })
  .superRefine(({ layers }, context) => {
    // Lowest first, which also rules out cycles.
    layers.forEach(({ mayImport, mayLoad }, index) => {
      const below = layers.slice(0, index).map(({ name }) => name);
      for (const name of [...mayImport, ...mayLoad].filter((each) => !below.includes(each))) {
        const message = `${JSON.stringify(name)} is not a layer listed before this one`;
        context.addIssue({ code: 'custom', path: ['layers', index], message });
      }
    });
  });

export type Rules = z.infer<typeof schema>;
export type Layer = z.infer<typeof layer>;
export type Boundary = z.infer<typeof boundary>;

export function readJson(file: string): unknown {
  try {
    return JSON.parse(readFileSync(file, 'utf8').replace(/^\uFEFF/, ''));
  } catch (cause) {
    throw new Error(`Cannot read ${file}: ${(cause as Error).message}`, { cause });
  }
}

export function readRules(file: string): Rules {
  const parsed = schema.safeParse(readJson(file));
  if (parsed.success) return parsed.data;
  throw new Error(`${file} is not a rules file:\n${z.prettifyError(parsed.error)}`);
}
