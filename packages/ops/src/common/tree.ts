import { refuse, show } from '@hcomm/plugin-api/internal';

const DEEPEST = 64;

export interface TreeWalk {
  /** What an error calls the tree, such as `allReduce: data`. */
  readonly name: string;
  /** Whether a node is a list or record to go into. */
  isBranch(node: unknown, path: string): boolean;
}

/**
 * The same nested lists and records, with `visit`'s results for leaves. A path reads `["a"][0]`.
 * Keys are visited in sorted order, because ranks may have filled their records in different ones.
 */
export function mapTree(
  tree: unknown,
  walk: TreeWalk,
  visit: (leaf: unknown, path: string, keys: readonly string[]) => unknown,
): unknown {
  const map = (node: unknown, path: string, keys: readonly string[]): unknown => {
    if (!walk.isBranch(node, path)) return visit(node, path, keys);
    if (keys.length === DEEPEST) {
      refuse(`${walk.name} contains itself, or is nested more than ${DEEPEST} deep.`);
    }
    if (Array.isArray(node)) {
      return Array.from(node, (child, i) => map(child, `${path}[${i}]`, [...keys, `${i}`]));
    }
    const record: Record<string, unknown> = { ...(node as object) };
    for (const key of Object.keys(record).sort()) {
      record[key] = map(record[key], `${path}[${show(key)}]`, [...keys, key]);
    }
    return record;
  };
  return map(tree, '', []);
}
