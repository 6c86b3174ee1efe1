import type { Violation } from './violation.js';
import type { Workspace } from './workspace.js';

/** One violation for each import that closes a cycle among `files`. Imports of types count. */
export function findCycles(workspace: Workspace, files: readonly string[]): Violation[] {
  const unvisited = new Set(files);
  const violations: Violation[] = [];
  const visit = (file: string, behind: readonly string[]): void => {
    if (!unvisited.delete(file)) return;
    const path = [...behind, file];
    for (const { specifier, line } of workspace.dependenciesOf(file)) {
      const target = workspace.resolve(file, specifier) ?? '';
      if (path.includes(target)) {
        const cycle = [...path.slice(path.indexOf(target)), target].join(' → ');
        const message = `'${specifier}' closes a cycle: ${cycle}. Move what they share to a file of its own.`;
        violations.push({ constraint: 'acyclic', file, line, message });
      }
      visit(target, path);
    }
  };
  for (const file of files) visit(file, []);
  return violations;
}
