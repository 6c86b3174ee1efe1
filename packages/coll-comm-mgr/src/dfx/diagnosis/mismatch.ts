import { setTimeout as sleep } from 'node:timers/promises';
import type { Mismatch } from '@hcomm/base-comm/internal';
import { type DataType, ELEMENT_BYTES } from '@hcomm/plugin-api';
import type { Failure } from '../../common/failure.js';
import { capitalised, listOf, ranksPhrase } from '../../common/phrases.js';
import { type Fields, type History, REFUSED } from '../flight-recorder.js';
import { type Answer, blame, isReport, type Observer, type Question, TRIES } from '../report.js';

/** How long ranks that have not made the call yet may take: if the others decide it, or at most. */
const STRAGGLERS_MS = { decided: 300, undecided: 1200 };
const POLL_MS = 40;

/** Ranks that made the same call. */
interface Side {
  readonly hash: number;
  readonly ranks: number[];
  fields: Fields | undefined;
}

const hashAt = (history: History | undefined, call: number): number | undefined =>
  history?.hashes[call - history.first];

async function askPatiently(observer: Observer, rank: number, question: Question): Promise<Answer> {
  for (let tries = 1; ; tries++) {
    const answer = await observer.ask(rank, question);
    if (answer !== 'silent' || tries === TRIES || observer.over) return answer;
  }
}

/** Finds the first call up to `upTo` in which `peer` differs from this rank, and who is odd. */
export async function diagnoseCalls(
  observer: Observer,
  peer: number,
  upTo: number,
): Promise<Failure | undefined> {
  const history = { upTo, depth: Number.MAX_SAFE_INTEGER };
  const own = observer.recorder.history(upTo, history.depth);
  const answer = await askPatiently(observer, peer, { history });
  const theirs = isReport(answer) ? answer.history : undefined;
  const index = own.hashes.findIndex((hash, i) => (hashAt(theirs, own.first + i) ?? hash) !== hash);
  if (index < 0) return theirs && forgottenDisagreement(observer, peer, theirs);

  const call = own.first + index;
  const hash = hashAt(theirs, call)!;
  const fields = isReport(answer) ? answer.signatures?.[hash] : undefined;
  const sides = await takeSides(observer, call, { hash, ranks: [peer], fields });
  const refusing = sides.find(({ hash }) => hash === REFUSED);
  const failure = refusing
    ? refusal(observer, call, refusing)
    : disagreement(observer, call, sides);
  return { ...failure, call, orphaned: haveLeft(observer, failure) };
}

const haveLeft = ({ departures, directory }: Observer, { worldRanks }: Failure): boolean =>
  worldRanks.every((rank) => departures.has(directory.spec.worldRanks.indexOf(rank)));

/** The hash of all calls still shows a difference that has dropped out of the logs. */
function forgottenDisagreement(
  observer: Observer,
  peer: number,
  theirs: History,
): Failure | undefined {
  const { recorder } = observer;
  const last = theirs.first + theirs.hashes.length - 1;
  const own = recorder.chainAt(last);
  if (own === undefined || own === (theirs.chain ?? own)) return undefined;
  return unknownDisagreement(observer, peer, `before call ${last} that is no longer on record`);
}

export function unknownDisagreement({ directory }: Observer, peer: number, which: string): Failure {
  const ranks = [directory.spec.rank, peer];
  const who = capitalised(listOf(ranks.map((rank) => directory.describe(rank))));
  const message = `${who} disagree on a call ${which}. HCCL_ENTRY_LOG_ENABLE=1 logs every call.`;
  return blame(directory, 'HCCL_E_PARA', ranks, message);
}

/** Largest first. */
async function takeSides(observer: Observer, call: number, known: Side): Promise<Side[]> {
  const hashes = new Map(known.ranks.map((rank) => [rank, known.hash]));
  const texts = new Map([[known.hash, known.fields]]);
  let undecided: number[] | undefined;
  const began = performance.now();
  for (let tries = 1; ; tries++, await sleep(POLL_MS)) {
    const answers = await observer.survey({ history: { upTo: call, depth: 1 } }, undecided);
    undecided = [];
    for (const [rank, answer] of answers) {
      if (answer === 'silent' && !hashes.has(rank)) undecided.push(rank);
      if (!isReport(answer)) continue;
      const hash = hashAt(answer.history, call);
      if (hash !== undefined) {
        hashes.set(rank, hash);
        texts.set(hash, texts.get(hash) ?? answer.signatures?.[hash]);
      } else if (answer.state !== 'left' && (answer.history?.first ?? 0) <= call) {
        undecided.push(rank);
      }
    }
    const sides = [...new Set(hashes.values())]
      .map((hash): Side => {
        const ranks = [...hashes.keys()].filter((rank) => hashes.get(rank) === hash);
        return { hash, ranks: ranks.sort((a, b) => a - b), fields: texts.get(hash) };
      })
      .sort((a, b) => b.ranks.length - a.ranks.length || a.ranks[0] - b.ranks[0]);
    const decided = sides[0].ranks.length > (sides.at(1)?.ranks.length ?? 0) + undecided.length;
    const patience = STRAGGLERS_MS[decided ? 'decided' : 'undecided'];
    const isLate = performance.now() - began > patience && (decided || tries >= TRIES);
    if (undecided.length === 0 || observer.over || isLate) return sides;
  }
}

function refusal({ directory }: Observer, call: number, { ranks, fields }: Side): Failure {
  const who = capitalised(listOf(ranks.map((rank) => directory.describe(rank))));
  const message = `${who} refused call ${call}, which other ranks made. ${fields?.refused ?? ''}`;
  return blame(directory, 'HCCL_E_PARA', ranks, message.trim());
}

function differingField(all: readonly (Fields | undefined)[]): string | undefined {
  if (all.includes(undefined)) return undefined;
  const names = all.flatMap((fields) => Object.keys(fields!));
  return names.find((name) => all.some((fields) => fields![name] !== all[0]![name]));
}

function disagreement({ directory }: Observer, call: number, sides: readonly Side[]): Failure {
  const tie = sides[0].ranks.length === sides.at(1)?.ranks.length;
  const odd = sides.slice(tie ? 0 : 1).flatMap(({ ranks }) => ranks);
  const field = differingField(sides.map(({ fields }) => fields));
  const operator = field && field !== 'operator' ? ` (${sides[0].fields?.operator})` : '';
  const [usual, ...others] = sides.map(({ fields, hash, ranks }) => {
    const value = field ? (fields?.[field] ?? 'not given') : `#${(hash >>> 0).toString(16)}`;
    const where = ranks.length === 1 && odd.includes(ranks[0]);
    return `${value} on ${where ? directory.describe(ranks[0]) : ranksPhrase(ranks)}`;
  });
  return blame(
    directory,
    'HCCL_E_PARA',
    odd,
    `Ranks disagree on call ${call}${operator}: ${field ?? 'the signature'} is ${usual} but ` +
      `${listOf(others)}. Every rank must make the same collective calls in the same order.`,
  );
}

function elements(bytes: number, fields: Fields | undefined): string {
  const size = ELEMENT_BYTES[fields?.dtype as DataType] as number | undefined;
  return size && bytes % size === 0 ? `${bytes / size} elements` : `${bytes} bytes`;
}

/** A message of collective `call` was not the one expected. */
export async function diagnoseMessage(
  observer: Observer,
  call: number,
  fault: Mismatch,
): Promise<Failure> {
  const { directory, recorder } = observer;
  const { rank } = directory.spec;
  const theirCall = call + ((fault.call - call) | 0);
  const sameCall = theirCall === call && fault.check === recorder.chainAt(call);
  const found = sameCall
    ? undefined
    : await diagnoseCalls(observer, fault.peer, Math.max(call, theirCall));
  if (found) return found;
  const fields = recorder.fieldsOfCall(call);
  const [sender, receiver] = [fault.peer, rank].map((each) => directory.describe(each));
  const problem = sameCall
    ? `the counts differ: ${sender} sends ${elements(fault.bytes, fields)} to ${receiver}, ` +
      `which expects ${elements(fault.expectedBytes, fields)}. Each receive count must equal its send count.`
    : `${receiver} got a message of another call (number ${theirCall}) from ${sender}. ` +
      'Every rank must make the same collective calls in the same order.';
  const message = `Ranks disagree on call ${call} (${fields?.operator}): ${problem}`;
  return { ...blame(directory, 'HCCL_E_PARA', [rank, fault.peer], message), call };
}

/** A receive with signature `hash` met a send with another. */
export async function diagnoseTransfer(
  observer: Observer,
  hash: number,
  { peer, call, check, bytes, expectedBytes }: Mismatch,
): Promise<Failure> {
  const { directory, recorder } = observer;
  const { rank } = directory.spec;
  const answer = await askPatiently(observer, peer, { signatures: [check] });
  const sent = isReport(answer) ? answer.signatures?.[check] : undefined;
  const expected = recorder.fieldsOf(hash);
  const field = differingField([sent, expected]);
  const values = field
    ? [sent, expected].map((fields) => fields?.[field] ?? 'not given')
    : [bytes, expectedBytes].map((size) => `${size} bytes`);
  return blame(
    directory,
    'HCCL_E_PARA',
    [rank, peer],
    `Send and receive number ${call >>> 0} disagree: ${field ?? 'the type, count or label'} is ` +
      `${values[0]} on the sender, ${directory.describe(peer)}, but ${values[1]} on the receiver, ` +
      `${directory.describe(rank)}. Sends and receives pair up in order and must match.`,
  );
}
