import { type CommunicatorCcu, type Engine, ENGINES, HcclError } from '@hcomm/plugin-api';
import { checkOneOf } from '@hcomm/plugin-api/internal';
import type { Context } from './context.js';

/** The engine that would run a call on this rank. */
export interface EngineChoice {
  /** `'AIV'` also stands for a call that the selector may hand to AICPU_TS when it is large or stalls. */
  readonly engine: Engine;
  /** Why that engine, in words. */
  readonly whyEngine: string;
  /** On the CCU: the disassembly of the kernel or of the straight-line microcode. */
  readonly microcode?: string;
}

/** What the CCU would run for a call. */
export interface Microcode {
  /** The name of its kernel. Without one, it is the plan as straight-line microcode. */
  readonly kernel: string | undefined;
  /** Why the CCU has no room for it, if so. It is asked only if the call would go there. */
  shortage(ccu: CommunicatorCcu): string | undefined;
}

const INLINE_FIRST =
  'it starts on the calling thread, and moves to AICPU_TS if it is large or stalls';

export function checkEngine({ handle }: Context, call: string, engine: Engine | undefined): void {
  checkOneOf(call, 'engine', engine, ENGINES);
  if (engine !== 'CPU_TS' || handle.engine === engine) return;
  const message = `${call}: CPU_TS is fixed when a communicator is made. Pass the engine to init().`;
  throw new HcclError('HCCL_E_NOT_SUPPORT', message);
}

/**
 * `asked` is the call's option. Only a call that has a kernel must ask before it launches: a plan
 * is loaded alike for all engines.
 */
export function chooseEngine(
  { handle, ccu }: Context,
  asked: Engine | undefined,
  microcode: Microcode,
): EngineChoice {
  if (handle.engine === 'CPU_TS') {
    return { engine: 'CPU_TS', whyEngine: 'the communicator was made without the addon' };
  }
  const { kernel } = microcode;
  const wanted = asked ?? handle.engine;
  if (wanted === undefined) {
    if (!ccu || !kernel) return { engine: 'AIV', whyEngine: INLINE_FIRST };
    const shortage = microcode.shortage(ccu);
    if (shortage) return { engine: 'AIV', whyEngine: `${shortage}, so ${INLINE_FIRST}` };
    return { engine: 'CCU', whyEngine: 'one kernel serves all counts' };
  }
  const asking = asked ? 'the engine option asks for' : 'the communicator asks for';
  if (wanted !== 'CCU') return { engine: wanted, whyEngine: `${asking} it` };
  const shortage = ccu ? microcode.shortage(ccu) : 'the plugin has none';
  if (shortage) return { engine: 'AICPU_TS', whyEngine: `${asking} the CCU, but ${shortage}` };
  const form = kernel ? `it runs the kernel ${kernel}` : 'the plan runs as straight-line microcode';
  return { engine: 'CCU', whyEngine: `${asking} it, and ${form}` };
}
