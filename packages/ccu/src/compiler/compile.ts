import {
  DATA_TYPES,
  ELEMENT_BYTES,
  type Instruction,
  type Kernel,
  type KernelParameters,
  type KernelValues,
  type Microcode,
  type Program,
} from '@hcomm/plugin-api';
import { refuse } from '@hcomm/plugin-api/internal';
import { Builder } from '../language/builder.js';
import { Tape } from '../language/tape.js';
import { allocate } from './allocate.js';
import { problemIn } from './check.js';
import { prune } from './prune.js';

const MOST_ARGUMENTS = 2 ** 24;

/** Gives a kernel's arguments their types. It does nothing at run time. */
export function defineKernel<const P extends KernelParameters>(kernel: Kernel<P>): Kernel<P> {
  return kernel;
}

/** Records a kernel, checks it and allocates its registers. Throws `HCCL_E_PARA` for a bad one. */
export function compile<P extends KernelParameters>(kernel: Kernel<P>): Microcode {
  if (typeof kernel?.name !== 'string' || typeof kernel.record !== 'function') {
    refuse('A kernel needs a name, a dtype, parameters and record().');
  }
  const { name, dtype, op = 'sum', parameters, disjoint } = kernel;
  const tape: Tape = new Tape(name);
  if (!DATA_TYPES.includes(dtype)) tape.refuse(`its dtype must be one of ${DATA_TYPES.join(', ')}`);
  if (typeof parameters !== 'object' || parameters === null) {
    tape.refuse('its parameters must be an object, also if it has none');
  }

  const builder = new Builder(tape, ELEMENT_BYTES[dtype]);
  const args = Object.entries(parameters).map(([key, length]) => {
    if (length === 'scalar') return [key, builder.parameter(key, 1).at(0)];
    if (!Number.isInteger(length) || length < 0 || length > MOST_ARGUMENTS) {
      tape.refuse(`the parameter ${key} must be 'scalar' or the length of a list`);
    }
    return [key, builder.parameter(key, length)];
  });
  try {
    builder.record(() => kernel.record(builder, Object.fromEntries(args) as KernelValues<P>));
  } finally {
    tape.closed = true;
  }

  const problem = problemIn(tape.instructions);
  if (problem) tape.refuse(problem);
  const { argumentCount, onChipBytes } = builder;
  return {
    name,
    dtype,
    op,
    disjoint,
    argumentCount,
    onChipBytes,
    ...allocate(prune(tape.instructions)),
  };
}

/** A program as straight-line microcode: its tasks, with no registers and no jumps. */
export function lower({ dtype, op, window, scratchCount, steps }: Program): Microcode {
  const instructions: Instruction[] = [];
  for (const [index, step] of steps.entries()) {
    if (index > 0) instructions.push({ op: 'step' });
    for (const task of step) instructions.push({ op: 'task', task });
  }
  instructions.push({ op: 'run', window, scratchCount });
  const name = 'straight-line';
  return {
    name,
    dtype,
    op,
    disjoint: true,
    registers: 0,
    argumentCount: 0,
    onChipBytes: 0,
    instructions,
  };
}
