import type { Failure } from '../common/failure.js';
import { capitalised, duration, listOf } from '../common/phrases.js';
import { describeCall, type Fields } from './flight-recorder.js';
import {
  type Answer,
  blame,
  isReport,
  type Report,
  type Subject,
  type TransferWait,
  type Witness,
} from './report.js';

const REMEDY =
  'Find out what holds it up (`hccl status` shows every rank), or allow more time with `timeoutMs` or HCCL_EXEC_TIMEOUT.';

const inCollective = ({ started, finished }: Report): boolean => started > finished;

const describeTransfer = ({ lane, peer }: TransferWait): string =>
  lane === 'send' ? `to send to rank ${peer}` : `to receive from rank ${peer}`;

function doing(answer: Answer): string {
  if (!isReport(answer)) return answer === 'gone' ? 'is gone' : 'does not answer';
  if (inCollective(answer)) return `is still in call ${answer.finished + 1}`;
  if (answer.transfers.length > 0) return `waits ${listOf(answer.transfers.map(describeTransfer))}`;
  return answer.started === 0 ? 'has made no collective yet' : `last made call ${answer.started}`;
}

/** Steps that a user wrote may never end, which is likelier than the usual causes. */
function causesOfStall(fields: Fields | undefined): string {
  const usual = 'the network is slow or an event loop is blocked';
  if (fields?.algorithm === 'kernel') return `its code loops or waits for ever, or ${usual}`;
  if (fields?.definition === undefined) return usual;
  return `its steps wait for each other (\`hccl verify\` finds that), or ${usual}`;
}

/** Says who keeps `subject` from ending. */
export function diagnoseDelay(
  witness: Witness,
  subject: Subject,
  waitedMs: number,
): Promise<Failure> {
  if (typeof subject !== 'number') return lateForTransfer(witness, subject, waitedMs);
  const { recorder } = witness;
  const call = Math.min(subject, recorder.finished + 1);
  const waited = `Call ${call}, ${describeCall(recorder.fieldsOfCall(call))}, has waited ${duration(waitedMs)}`;
  return lateForCollective(witness, call, waited);
}

/** `waited` starts the sentence. */
async function lateForCollective(witness: Witness, call: number, waited: string): Promise<Failure> {
  const { directory, recorder } = witness;
  const answers = [...(await witness.survey())];
  const late = answers.filter(([rank, answer]) =>
    isReport(answer) ? answer.started < call : !witness.departures.has(rank),
  );
  if (late.length === 0) {
    const slow = answers.filter(([, answer]) => isReport(answer) && answer.finished < call);
    const awaited = new Set(slow.map(([, answer]) => (answer as Report).waitsFor));
    const stuck = slow.filter(
      ([rank, answer]) => awaited.has(rank) && (answer as Report).waitsFor < 0,
    );
    const ranks =
      stuck.length > 0 ? stuck.map(([rank]) => rank) : [recorder.progress[0]].filter((r) => r >= 0);
    const who = listOf(ranks.map((rank) => directory.describe(rank))) || 'its data';
    const message = `${waited} for ${who}. Every rank has made the call, so ${causesOfStall(recorder.fieldsOfCall(call))}. ${REMEDY}`;
    return blame(directory, 'HCCL_E_TIMEOUT', ranks, message);
  }
  // A late rank that is itself waiting for a late rank is not to blame.
  const lateRanks = new Set(late.map(([rank]) => rank));
  const excused = (answer: Answer): boolean =>
    isReport(answer) &&
    (inCollective(answer) || answer.transfers.some(({ peer }) => lateRanks.has(peer)));
  const idle = late.filter(([, answer]) => !excused(answer));
  const culprits = idle.length > 0 ? idle : late;
  const who = culprits.map(
    ([rank, answer]) => `${directory.describe(rank)}, which ${doing(answer)}`,
  );
  const message = `${waited} for ${listOf(who)}. ${REMEDY}`;
  const ranks = culprits.map(([rank]) => rank);
  const silent = culprits.some(([, answer]) => answer === 'silent');
  return { ...blame(directory, 'HCCL_E_TIMEOUT', ranks, message), silent };
}

/** Follows who waits for whom, to a rank that waits for no transfer or round a cycle. */
async function lateForTransfer(
  witness: Witness,
  first: TransferWait,
  waitedMs: number,
): Promise<Failure> {
  const { directory } = witness;
  const path = [directory.spec.rank];
  const hops = [
    `${capitalised(directory.describe(path[0]))} has waited ${duration(waitedMs)} ${describeTransfer(first)}`,
  ];
  for (let { peer } = first; !path.includes(peer);) {
    const answer = await witness.ask(peer);
    const next = isReport(answer) ? answer.transfers.at(0) : undefined;
    hops.push(`${directory.describe(peer)} ${doing(answer)}`);
    if (isReport(answer) && inCollective(answer))
      return lateForCollective(witness, answer.finished + 1, `${hops.join('; ')}, and waits`);
    if (!next) {
      const failure = blame(directory, 'HCCL_E_TIMEOUT', [peer], `${hops.join('; ')}. ${REMEDY}`);
      return { ...failure, silent: answer === 'silent' };
    }
    path.push(peer);
    peer = next.peer;
    if (path.includes(peer)) path.splice(0, path.indexOf(peer));
  }
  const cycle = [...path, path[0]].join(' → ');
  const message = `${hops.join('; ')}. That is a cycle (${cycle}). Start the sends and receives together, with Promise.all or batchSendRecv.`;
  return blame(directory, 'HCCL_E_TIMEOUT', path, message);
}

/** Whether a send to `peer` can end only after this rank has gone on to its next call. */
export async function sendIsInCycle(witness: Witness, peer: number): Promise<boolean> {
  const { rank } = witness.directory.spec;
  const visited = new Set<number>();
  for (let from = rank, to: number | undefined = peer; to !== undefined && !visited.has(to);) {
    if (to === rank) return true;
    visited.add(to);
    const answer: Answer = await witness.ask(to);
    if (!isReport(answer)) return false;
    if (answer.transfers.some((wait) => wait.lane === 'recv' && wait.peer === from)) return false;
    if (inCollective(answer) && answer.finished >= witness.recorder.started) return true;
    from = to;
    to = answer.transfers.find(({ lane }) => lane === 'send')?.peer;
  }
  return false;
}
