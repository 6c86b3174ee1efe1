import { initAll } from '@hccl/ops';
import { planeAddresses, readConfig, readTuningFile } from '@hcomm/coll-comm-mgr/internal';
import { attempt, type Finding, ok, warning } from './finding.js';

/** Read where a job is found, and not by `readConfig`. */
const JOB_VARIABLES = [
  'HCCL_COMMAND',
  'HCCL_JOIN',
  'HCCL_RESTART',
  'HCCL_JOB_ID',
  'HCCL_OUTER_JOB',
  'HCCL_SECRET',
  'HCCL_TOPO_FILE',
];
const WHITELIST = ['HCCL_WHITELIST_DISABLE', 'HCCL_WHITELIST_FILE'];
const ASCEND_ONLY = /^HCCL_(INTRA|RDMA_(PCIE|QP))/;
const MOST_TYPOS = 3;

/** Whatever `readConfig` asks for, so that the list cannot go stale. */
function knownNames(): string[] {
  const names = new Set([...JOB_VARIABLES, ...WHITELIST]);
  readConfig(new Proxy({}, { get: (_, name) => void names.add(String(name)) }));
  return [...names];
}

function editDistance(one: string, other: string): number {
  let row = [...Array(other.length + 1).keys()];
  for (let i = 0; i < one.length; i++) {
    const next = [i + 1];
    for (let j = 0; j < other.length; j++) {
      next.push(Math.min(next[j] + 1, row[j + 1] + 1, row[j] + Number(one[i] !== other[j])));
    }
    row = next;
  }
  return row[other.length];
}

function unknown(name: string, known: readonly string[]): string {
  if (ASCEND_ONLY.test(name)) return 'It tunes Ascend hardware, and is ignored.';
  const [nearest] = known.toSorted((a, b) => editDistance(name, a) - editDistance(name, b));
  const hint = editDistance(name, nearest) <= MOST_TYPOS ? ` Did you mean ${nearest}?` : '';
  return `There is no such variable, so it is ignored.${hint}`;
}

/** One finding for each `HCCL_*` variable that is set. */
export async function checkVariables(): Promise<Finding[]> {
  const { env } = process;
  const known = knownNames();
  const names = Object.keys(env).filter((name) => name.startsWith('HCCL_'));
  const examine = (name: string): Promise<Finding> =>
    attempt(name, () => {
      // No value is shown here: it may be the secret under a misspelt name.
      if (!known.includes(name)) return warning(unknown(name, known));
      const together = name === WHITELIST[0] ? WHITELIST : [name];
      const { sockets, tuningFile } = readConfig(
        Object.fromEntries(together.map((each) => [each, env[each]])),
      );
      planeAddresses(sockets);
      if (tuningFile) readTuningFile(tuningFile);
      return ok(name === 'HCCL_SECRET' ? 'set' : JSON.stringify(env[name]));
    });
  const findings = await Promise.all(names.sort().map(examine));
  if (findings.length === 0) return [{ check: 'variables', ...ok('No HCCL_* variable is set.') }];

  // Only the operators know the algorithms, and they read every other variable too.
  const algo = findings.findIndex(({ check }) => check === 'HCCL_ALGO');
  if (algo >= 0 && findings.every(({ status }) => status !== 'error')) {
    findings[algo] = await attempt('HCCL_ALGO', async () => {
      await (await initAll(1))[0].destroy();
      return findings[algo];
    });
  }
  return findings;
}
