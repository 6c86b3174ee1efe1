import type { TuningTable } from '@hcomm/plugin-api';
import { show } from '@hcomm/plugin-api/internal';
import { COLLECTIVES } from '../op-common/call.js';
import { keyOf } from '../op-common/selector/algo-setting.js';

/** An entry for a misspelt operator never matches a call, so nothing else would tell of it. */
export function warnOfUnknownOperators(tables: readonly TuningTable[]): void {
  const known = new Set(COLLECTIVES.map(keyOf));
  const named = new Set(tables.flatMap(({ entries }) => entries.map(({ operator }) => operator)));
  const unknown = [...named].filter((operator) => !known.has(keyOf(operator)));
  if (unknown.length === 0) return;
  process.emitWarning(
    `The tuning file's entries for ${unknown.map(show).join(', ')} are ignored: ` +
      `there is no such operator. Write one of ${COLLECTIVES.join(', ')}.`,
    'HcclWarning',
  );
}
