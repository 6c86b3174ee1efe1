import type { Slice, Task } from '@hcomm/plugin-api';
import { checkOneOf, refuse } from '@hcomm/plugin-api/internal';
import { algorithmsOf } from '../built-in/plan.js';
import { type Collective, COLLECTIVES } from '../op-common/call.js';
import type { Algorithm, AlgorithmDefinition } from '../op-common/executor/algorithm.js';
import { readBy } from '../op-common/executor/footprint.js';
import type { Piece } from '../op-common/executor/pieces.js';
import { register, registry } from '../op-common/selector/registry.js';
import { checkFields, checkName, type Fields } from './check-definition.js';
import { isTwoSided, peerProblem, typeProblem } from './check-steps.js';

const FIELDS: Fields = {
  name: 'string',
  run: 'function',
  cuts: 'function?',
  windowed: 'boolean?',
  scratch: 'function?',
  refuses: 'function?',
  foldsOnce: 'function?',
  stages: 'function?',
  when: 'function?',
  why: 'string?',
};

/**
 * Adds an algorithm to a built-in operator, for every communicator of this thread. All ranks must
 * register the same ones.
 */
export function registerAlgorithm(operator: Collective, definition: AlgorithmDefinition): void {
  const call = 'registerAlgorithm';
  checkOneOf(call, 'the operator', operator ?? null, COLLECTIVES);
  checkFields(call, 'the algorithm', definition, FIELDS);
  const { when, why = 'its rule holds', ...algorithm } = definition;
  const { name } = algorithm;
  // `HCCL_ALGO` reads a name for all operators at once, so it is new or spelt as before.
  const shared = registeredAlgorithms().some((each) => each.name === name);
  const taken = shared ? algorithmsOf(operator) : COLLECTIVES.flatMap(algorithmsOf);
  checkName(call, 'the name', name, ['NA', ...taken]);

  const run: Algorithm['run'] = (schedule, args, blocks) => {
    const pieces = blocks.flat() as Piece[];
    const unset = new Set<Slice>(pieces.filter(({ count, current }) => count > 0 && !current));
    for (const step of schedule.capture(() => algorithm.run(schedule, args, blocks))) {
      for (const task of step) {
        const problem = isTwoSided(task)
          ? (peerProblem(task, 0, args) ??
            typeProblem(task, schedule.dtype) ??
            unsetProblem(task, unset))
          : 'a built-in operator takes only sends, receives and reductions. Use defineOperator for the others';
        if (problem)
          refuse(`${operator}: ${name} has a bad task on rank ${args.rank}: ${problem}.`);
      }
      for (const task of step) {
        if (task.kind === 'fold') for (const each of task.target) unset.delete(each);
      }
      schedule.step(...step);
    }
  };
  register({ operator, algorithm: { ...algorithm, run }, rule: when && { use: name, when, why } });
}

function unsetProblem(task: Task, unset: ReadonlySet<Slice>): string | undefined {
  if (!readBy(task).some((each) => unset.has(each))) return undefined;
  return 'it reads a block that this rank neither starts with nor has received';
}

/** What `registerAlgorithm` has added on this thread, oldest first. */
export function registeredAlgorithms(): { operator: Collective; name: string }[] {
  return registry.algorithms.map(({ operator, algorithm: { name } }) => ({ operator, name }));
}
