import { whyNoCluster } from '@hccl/test-cluster';
import { OFFENCES } from './judge.js';
import { Lane } from './lane.js';
import { drawScenario, type Fault, NETWORK_FAULTS } from './scenario.js';
import { runTrial, type Verdict } from './trial.js';

export interface CampaignOptions {
  readonly seed: number;
  readonly runs: number;
  readonly first: number;
  readonly lanes: number;
  readonly limitMs: number;
  readonly faults: readonly Fault[];
}

/** How soon every rank should know, on an idle machine. */
function targetMsOf(fault: Fault, limitMs: number): number {
  if (fault === 'stop' || NETWORK_FAULTS.includes(fault)) return limitMs + 2000;
  if (fault === 'late') return limitMs + 1000;
  return fault === 'mismatch' ? 2000 : 1000;
}

interface Detection {
  readonly fault: Fault;
  readonly runs: number;
  readonly medianMs: number;
  readonly worstMs: number;
  readonly targetMs: number;
}

export interface CampaignReport {
  readonly seed: number;
  readonly runs: number;
  readonly seconds: number;
  /** Why there were no network faults. */
  readonly skipped: string | undefined;
  readonly offences: Record<string, number>;
  readonly offenders: readonly Verdict[];
  readonly detection: readonly Detection[];
}

function detectionOf(fault: Fault, verdicts: readonly Verdict[], limitMs: number): Detection {
  const times = verdicts
    .flatMap(({ scenario, detectionMs }) => (scenario.fault === fault ? (detectionMs ?? []) : []))
    .map(Math.round)
    .sort((a, b) => a - b);
  const [medianMs, worstMs] = [times[times.length >> 1], times[times.length - 1]];
  return { fault, runs: times.length, medianMs, worstMs, targetMs: targetMsOf(fault, limitMs) };
}

export async function runCampaign(
  { seed, runs, first, lanes, limitMs, faults: wanted }: CampaignOptions,
  onVerdict: (verdict: Verdict, done: number) => void,
): Promise<CampaignReport> {
  const skipped = whyNoCluster();
  const faults = wanted.filter((fault) => !skipped || !NETWORK_FAULTS.includes(fault));
  if (faults.length === 0) throw new Error(`These faults cannot be made here: ${skipped}.`);
  const began = performance.now();
  const verdicts: Verdict[] = [];
  let next = first;
  const drive = async (): Promise<void> => {
    const lane = await Lane.open(!skipped, limitMs);
    try {
      while (next < first + runs) {
        const verdict = await runTrial(lane, drawScenario(seed, next++, faults));
        onVerdict(verdict, verdicts.push(verdict));
      }
    } finally {
      await lane.close();
    }
  };
  await Promise.all(Array.from({ length: Math.min(lanes, runs) }, drive));

  const offenders = verdicts.filter(({ offence }) => offence);
  const countOf = (kind: string): number =>
    offenders.filter(({ offence }) => offence!.kind === kind).length;
  return {
    seed,
    runs,
    seconds: Math.round((performance.now() - began) / 1000),
    skipped,
    offences: Object.fromEntries(OFFENCES.map((kind) => [kind, countOf(kind)])),
    offenders,
    detection: faults
      .map((fault) => detectionOf(fault, verdicts, limitMs))
      .filter((row) => row.runs > 0),
  };
}
