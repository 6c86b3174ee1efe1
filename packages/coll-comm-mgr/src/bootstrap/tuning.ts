import { type ErrorCode, HcclError, type TuningTable } from '@hcomm/plugin-api';
import type { Failure } from '../common/failure.js';
import { capitalised, ranksPhrase } from '../common/phrases.js';
import type { World } from '../common/world.js';

/** What a rank made of its tuning file. It brings a fault to the bootstrap server, so that none waits. */
export interface TuningOffer {
  readonly tables?: readonly TuningTable[];
  readonly fault?: { readonly code: ErrorCode; readonly message: string };
}

type Agreement = Pick<World, 'tuning' | 'tuningWarning'> | { readonly failure: Failure };

export async function readTuning(path: string): Promise<TuningTable[]> {
  const { readTuningFile } = await import('../config-mgr/tuning-file.js');
  return readTuningFile(path);
}

export async function offerTuning(path: string | undefined): Promise<TuningOffer | undefined> {
  if (!path) return undefined;
  try {
    return { tables: await readTuning(path) };
  } catch (error) {
    if (!(error instanceof HcclError)) throw error;
    return { fault: { code: error.code, message: error.message } };
  }
}

/** All ranks use the tables of the lowest rank that has any. If none could read its file, all fail. */
export function agreeOnTuning(offers: readonly (TuningOffer | undefined)[]): Agreement {
  const ranksWhere = (holds: (offer: TuningOffer) => unknown): number[] =>
    [...offers.keys()].filter((rank) => holds(offers[rank] ?? {}));
  const [giver] = ranksWhere(({ tables }) => tables);
  const faulty = ranksWhere(({ fault }) => fault);
  const fault = offers[faulty[0]]?.fault;
  const complaint = fault && `Rank ${faulty[0]} cannot use its tuning file. ${fault.message}`;

  if (giver === undefined) {
    if (!fault) return {};
    const message = `${complaint} Correct it, or leave out HCCL_TUNING_FILE and tuningFile.`;
    return { failure: { code: fault.code, message, worldRanks: faulty } };
  }
  const tuning = offers[giver]!.tables;
  const text = JSON.stringify(tuning);
  const others = ranksWhere(({ tables }) => JSON.stringify(tables) !== text);
  if (others.length === 0) return { tuning };
  const warning =
    `${capitalised(ranksPhrase(others))} ${others.length === 1 ? 'has' : 'have'} another tuning ` +
    `file than rank ${giver}, or none. All ranks use that of rank ${giver}.`;
  return { tuning, tuningWarning: complaint ? `${warning} ${complaint}` : warning };
}
