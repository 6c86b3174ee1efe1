import {
  type CommunicatorStatus,
  type HostStatus,
  hostStatus,
  type RankStatus,
} from '@hcomm/coll-comm-mgr/internal';
import { formatColumns } from '../figures.js';
import { printableLines, printJson } from '../terminal.js';

export interface StatusFlags {
  readonly pid?: number;
  readonly json?: boolean;
}

const MOST_LISTED = 8;
const HEAD = ['RANK', 'HOST', 'PID', 'STATE', 'FOR', 'WAITS FOR', 'CALL'];

export async function showStatus({ pid, json }: StatusFlags): Promise<void> {
  const status: HostStatus = await hostStatus(pid);
  const { communicators, unanswered } = status;
  const found = communicators.length + unanswered.length > 0;
  if (!found && pid !== undefined) {
    throw new Error(`Process ${pid} has no communicator. Give a rank's pid, or leave --pid out.`);
  }
  if (json) return printJson(status);
  const paragraphs = [
    ...communicators.map(describeCommunicator),
    ...unanswered.map((each) => `Process ${each.pid} gave no status: ${each.reason}.`),
  ];
  console.log(printableLines(paragraphs.join('\n\n') || 'You have no job running on this host.'));
}

function ranksPhrase(ranks: readonly number[]): string {
  const more = ranks.length > MOST_LISTED ? ` and ${ranks.length - MOST_LISTED} more` : '';
  return `rank${ranks.length > 1 ? 's' : ''} ${ranks.slice(0, MOST_LISTED).join(', ')}${more}`;
}

function waitsOf({ waitsFor, transfers }: RankStatus): string {
  const waits = transfers.map(({ lane, peer }) =>
    lane === 'send' ? `rank ${peer} to receive` : `rank ${peer} to send`,
  );
  return [...new Set(waitsFor.length > 0 ? [ranksPhrase(waitsFor), ...waits] : waits)].join(', ');
}

function callOf({ state, started, finished, call }: RankStatus): string {
  if (started === 0) return '';
  const number = `#${Math.min(finished + 1, started)} ${call ?? ''}`.trimEnd();
  return state === 'in call' || started > finished ? number : `after ${number}`;
}

function describeCommunicator({ job, name, ranks }: CommunicatorStatus): string {
  const rows = ranks.map((each) => [
    String(each.rank),
    each.host,
    String(each.pid),
    each.state,
    each.seconds === undefined ? '' : `${each.seconds} s`,
    waitsOf(each),
    callOf(each),
  ]);
  const awaited = new Set(ranks.flatMap((r) => [...r.waitsFor, ...r.transfers.map((t) => t.peer)]));
  const holding = ranks.filter((each) => awaited.has(each.rank) && waitsOf(each) === '');
  const failure = ranks.find((each) => each.failure)?.failure;
  return [
    `Communicator ${JSON.stringify(name)} of job ${job}`,
    formatColumns('lllllll', [HEAD, ...rows]).replace(/^/gm, '  '),
    ...(holding.length > 0 ? [`Held up by ${ranksPhrase(holding.map(({ rank }) => rank))}.`] : []),
    ...(failure ? [`Failed: ${failure}`] : []),
  ].join('\n');
}
