import { posix } from 'node:path';
import { z } from 'zod';
import { readJson } from './files.js';

/** A rules file with its defaults filled in. Paths and globs are relative to the root. */
export interface Rules {
  readonly version: 1;
  /** The folders that hold a package. */
  readonly workspace: readonly string[];
  /** The packages that are checked. Each must be one of `layers`. */
  readonly layered: readonly string[];
  /** Packages that any layer may use outside its `src`, to build and test itself. */
  readonly tooling: readonly string[];
  /** Files that are left out. */
  readonly ignore: readonly string[];
  /** Lowest first. */
  readonly layers: readonly Layer[];
  readonly boundaries: readonly Boundary[];
  /** Files among which no imports may form a cycle. */
  readonly acyclic?: readonly string[];
  readonly frozen: readonly FrozenSurface[];
  /** The Markdown file that shows the layers. */
  readonly diagram?: string;
}

/** A package, and the lower ones that it may depend on. */
export interface Layer {
  /** The name in its `package.json`. */
  readonly name: string;
  /** Stands before the name in the diagram. */
  readonly label?: string;
  /** It need not exist yet. */
  readonly folder: string;
  readonly mayImport: readonly string[];
  /** Plugins: allowed only as a peer dependency, and in `import()` by package name. */
  readonly mayLoad: readonly string[];
}

/** No file in `from` may depend on a file in `to`, directly or through re-exports. */
export interface Boundary {
  /** What its violations are called. */
  readonly constraint: string;
  /** Ends their message. */
  readonly why: string;
  readonly from: readonly string[];
  readonly to: readonly string[];
  /** Interfaces: what they export may be used. */
  readonly through: readonly string[];
}

/** What the file `entry` exports must stay as the file `snapshot` has it. */
export interface FrozenSurface {
  readonly entry: string;
  readonly snapshot: string;
}

const VERSION = 1;

/** Relative to the root of the workspace. One that could never match would switch its rule off. */
const path = z
  .string()
  .trim()
  .min(1)
  .refine((text) => !text.includes('\\'), 'Write paths with forward slashes')
  .transform((text) => posix.normalize(text).replace(/(?<=.)\/$/, ''))
  .refine((text) => !/^(\/|\.\.(\/|$))/.test(text), 'Give a path inside the root, relative to it');
const globs = z.array(path);

const layer = z.strictObject({
  name: z.string().min(1),
  label: z.string().optional(),
  folder: path,
  mayImport: z.array(z.string()),
  mayLoad: z.array(z.string()).default([]),
});

const boundary = z.strictObject({
  constraint: z.string(),
  why: z.string(),
  from: globs.min(1),
  to: globs.min(1),
  through: globs.default([]),
});

const frozen = z.strictObject({ entry: path, snapshot: path });

const schema = z
  .strictObject({
    version: z.literal(VERSION),
    workspace: globs.min(1),
    layered: globs.min(1),
    tooling: globs.default([]),
    ignore: globs.default(['**/node_modules/**', '**/dist/**']),
    layers: z.array(layer),
    boundaries: z.array(boundary).default([]),
    acyclic: globs.min(1).optional(),
    frozen: z.array(frozen).default([]),
    diagram: path.optional(),
  })
  .superRefine(({ layers }, context) => {
    // Lowest first, which also rules out cycles.
    layers.forEach(({ name: own, folder, mayImport, mayLoad }, index) => {
      const below = layers.slice(0, index).map(({ name }) => name);
      if (below.includes(own) || layers.findIndex((each) => each.folder === folder) < index) {
        const message = 'An earlier layer has this name or folder';
        context.addIssue({ code: 'custom', path: ['layers', index], message });
      }
      for (const name of [...mayImport, ...mayLoad].filter((each) => !below.includes(each))) {
        const message = `${JSON.stringify(name)} is not a layer listed before this one`;
        context.addIssue({ code: 'custom', path: ['layers', index], message });
      }
    });
  });

/** Reads a rules file, or throws all that is wrong with it. */
export function readRules(file: string): Rules {
  const json = readJson(file);
  // The other fields of another version mean nothing here.
  if (typeof json.version === 'number' && json.version > VERSION) {
    throw new Error(
      `${file} has version ${json.version}, but this release reads version ${VERSION}. Upgrade @hccl/check-arch.`,
    );
  }
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  throw new Error(`${file} is not a rules file:\n${z.prettifyError(parsed.error)}`);
}
