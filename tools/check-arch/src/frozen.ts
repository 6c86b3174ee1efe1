import { join } from 'node:path';
import { readTextIfAny, writeText } from './files.js';
import type { FrozenSurface, Rules } from './rules.js';
import { surfaceOf } from './surface.js';
import type { Violation } from './violation.js';
import { Workspace } from './workspace.js';

const HEADER = '# A frozen surface, version 1. Written by check-arch --freeze.';
const REMEDY = 'Undo that, or run the check with --freeze if it is meant.';

export function checkFrozen(
  root: string,
  workspace: Workspace,
  frozen: FrozenSurface,
): Violation[] {
  const { entry, snapshot } = frozen;
  const violation = (file: string, line: number, message: string): Violation => ({
    constraint: 'frozen',
    file,
    line,
    message,
  });
  const [header, ...then] = readTextIfAny(join(root, snapshot)).trimEnd().split('\n');
  if (header !== HEADER) {
    const message = `This is no snapshot of version 1 for ${entry}. Run the check with --freeze.`;
    return [violation(snapshot, 1, message)];
  }
  const now = surfaceOf(workspace, entry);
  const lost = then.flatMap((line, index) =>
    now.includes(line) ? [] : violation(snapshot, index + 2, `Gone: \`${line}\`. ${REMEDY}`),
  );
  const gained = now.filter((line) => !then.includes(line));
  return [...lost, ...gained.map((line) => violation(entry, 1, `New: \`${line}\`. ${REMEDY}`))];
}

export function writeSnapshots(root: string, rules: Rules): void {
  if (rules.frozen.length === 0) {
    throw new Error('--freeze needs "frozen" in the rules: a list of { entry, snapshot }.');
  }
  const workspace = new Workspace(root, rules);
  for (const { entry, snapshot } of rules.frozen) {
    writeText(join(root, snapshot), [HEADER, ...surfaceOf(workspace, entry), ''].join('\n'));
  }
}
