import type { SharedSettings, TuningEntry, TuningShape } from '@hcomm/plugin-api';
import type { Facts } from '../executor/algorithm.js';
import { keyOf } from './algo-setting.js';
import type { Topology } from '../topo/topology.js';

interface Match {
  readonly settings: SharedSettings;
  readonly entries: readonly TuningEntry[];
}

const matches = new WeakMap<Topology, Match>();

/** What the first entry for this communicator, operator and size names. It may not be able to run. */
export function tunedAlgorithm(operator: string, facts: Facts): string | undefined {
  if (!facts.settings.tuning) return undefined;
  const [key, { bytes }] = [keyOf(operator), facts];
  return entriesFor(facts).find(
    (entry) => entry.operator === key && entry.minBytes <= bytes && bytes <= entry.maxBytes,
  )?.algorithm;
}

export function shapeOf(
  { hosts, levels, fullMesh }: Topology,
  settings?: SharedSettings,
): TuningShape {
  return {
    ranksPerHost: hosts.map(({ ranks }) => ranks.length).sort((a, b) => b - a),
    levels: levels.map(({ size }) => size),
    fullMesh,
    sharedMemory: settings?.sharedMemory,
    oversubscribed: settings?.oversubscribed,
  };
}

function entriesFor({ topology, settings }: Facts): readonly TuningEntry[] {
  const known = matches.get(topology);
  if (known?.settings === settings) return known.entries;
  const actual = shapeOf(topology, settings);
  const facts = Object.keys(actual) as (keyof TuningShape)[];
  const fits = (shape: TuningShape): boolean =>
    facts.every((fact) => String(shape[fact] ?? actual[fact]) === String(actual[fact]));
  const entries = settings
    .tuning!.flatMap(({ shape, entries }) => (fits(shape) ? entries : []))
    .map((entry) => ({ ...entry, operator: keyOf(entry.operator) }));
  matches.set(topology, { settings, entries });
  return entries;
}
