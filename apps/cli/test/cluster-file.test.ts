import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { HcclError } from '@hcomm/plugin-api';
import { describe, expect, it } from 'vitest';
import { readCluster } from '../src/cluster/cluster-file.js';
import { topoReport } from '../src/topo/report.js';

interface Expectation {
  topo?: string;
  ranks?: number;
  hosts?: number[][];
  layers?: number;
  meshEdges?: number;
  mentions?: string[];
}

const folder = join(import.meta.dirname, 'fixtures/cluster-files');
// Model-labelled from the formats' rules, apart from the reader.
const samples = Object.entries<Expectation>(
  JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8')),
);

function read(name: string, { topo }: Expectation) {
  const path = join(folder, name);
  return readCluster(path, topo && join(dirname(path), topo))!;
}

describe('the sample cluster files', () => {
  it.each(samples.filter(([name]) => name.startsWith('good/')))('reads %s', (name, expected) => {
    const report = topoReport({ source: name, ...read(name, expected) });
    const fullMeshes = expected.hosts!.reduce((sum, { length: n }) => sum + (n * (n - 1)) / 2, 0);
    expect(report.ranks).toBe(expected.ranks);
    expect(report.layers).toHaveLength(expected.layers!);
    expect(report.layers[0].instances).toEqual(expected.hosts);
    expect(report.layers[0].meshEdges).toBe(expected.meshEdges ?? fullMeshes);
  });

  it.each(samples.filter(([name]) => name.startsWith('bad/')))('refuses %s', (name, expected) => {
    let error: unknown;
    try {
      read(name, expected);
    } catch (thrown) {
      error = thrown;
    }
    expect(error).toBeInstanceOf(HcclError);
    const message = (error as Error).message.replace(/^.*?\.json: /, '').toLowerCase();
    for (const word of expected.mentions!) expect(message).toContain(word);
  });

  it('finds the topology file that root info names', () => {
    const named = read('good/root-info.json', {});
    const given = read('good/root-info.json', { topo: 'root-info.topo.json' });
    expect(named.fingerprint).toBe(given.fingerprint);
  });
});
