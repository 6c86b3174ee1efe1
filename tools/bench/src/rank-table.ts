// Reads generated rank tables of growing size, each in a fresh process, and prints time and memory.
// Usage: node tools/bench/dist/rank-table.js [--quick] [--json]
import { execFileSync } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { readRankTable } from '@hcomm/coll-comm-mgr/rank-table';

const PER_HOST = 8;
const PER_POD = 1024;
const MiB = 2 ** 20;
const LIMIT_SECONDS = 5;
/** How much more a rank may cost in the largest table than in the smallest. */
const LIMIT_GROWTH = 1.5;

type Format = '1.2' | '2.0';

interface Reading {
  readonly seconds: number;
  /** Above what the process used before the read. */
  readonly peakMiB: number;
  /** What the result holds on to. */
  readonly keptMiB: number;
}

const range = (count: number): number[] => [...Array<undefined>(count).keys()];
const ip = (net: number, index: number): string => `127.${net}.${index >> 8}.${index & 255}`;
const eid = (rank: number, port: number): string =>
  (rank * 256 + port).toString(16).padStart(32, '0');
const meshPort = (from: number, to: number): string => `0/${to > from ? to - 1 : to}`;
const PLANE_PORTS = [
  ['1/0', '1/1'],
  ['1/2', '1/3'],
];

function serverEntry(host: number): object {
  return {
    server_id: `node-${host}`,
    host_ip: ip(1, host),
    device: range(PER_HOST).map((slot) => {
      const rank = host * PER_HOST + slot;
      return {
        device_id: `${slot}`,
        device_ip: ip(2, rank),
        super_device_id: `${rank}`,
        rank_id: `${rank}`,
      };
    }),
  };
}

function podEntry(pod: number): object {
  const hosts = PER_POD / PER_HOST;
  return {
    super_pod_id: `${pod}`,
    server_list: range(hosts).map((host) => ({ server_id: `node-${pod * hosts + host}` })),
  };
}

/** Ten addresses: seven in the board's mesh, two planes in the pod, and one across the cluster. */
function rankEntry(rank: number): object {
  const level = (layer: number, id: string, addresses: object[]): object => ({
    net_layer: layer,
    net_instance_id: id,
    net_type: layer === 0 ? 'TOPO_FILE_DESC' : 'CLOS',
    rank_addr_list: addresses,
  });
  const mesh = range(PER_HOST - 1).map((port) => ({
    addr_type: 'EID',
    addr: eid(rank, port),
    ports: [`0/${port}`],
  }));
  const planes = PLANE_PORTS.map((ports, plane) => ({
    addr_type: 'EID',
    addr: eid(rank, 16 + plane),
    ports,
    plane_id: `plane${plane}`,
  }));
  return {
    rank_id: rank,
    local_id: rank % PER_HOST,
    device_id: rank % PER_HOST,
    level_list: [
      level(0, `board-${Math.floor(rank / PER_HOST)}`, mesh),
      level(1, `pod-${Math.floor(rank / PER_POD)}`, planes),
      level(2, 'cluster', [{ addr_type: 'IPV4', addr: ip(2, rank), ports: ['d2h'] }]),
    ],
  };
}

function topology(): object {
  const edges = range(PER_HOST).flatMap((a) => [
    ...range(a).map((b) => ({
      link_type: 'PEER2PEER',
      topo_type: '1DMESH',
      protocols: ['UB_CTP', 'UB_MEM'],
      local_a: a,
      local_a_ports: [meshPort(a, b)],
      local_b: b,
      local_b_ports: [meshPort(b, a)],
    })),
    { link_type: 'PEER2NET', protocols: ['UB_CTP'], local_a: a, local_a_ports: PLANE_PORTS.flat() },
    { link_type: 'PEER2NET', protocols: ['ROCE'], local_a: a, local_a_ports: ['d2h'] },
  ]);
  return {
    version: '2.0',
    peer_count: PER_HOST,
    peer_list: range(PER_HOST).map((id) => ({ local_id: id })),
    edge_count: edges.length,
    edge_list: edges,
  };
}

/** Indented, as generators write tables, and in pieces, to keep this process small. */
function writeTable(path: string, format: Format, size: number): void {
  const writeList = (key: string, count: number, entry: (index: number) => object): void => {
    appendFileSync(path, `,\n"${key}": [\n`);
    for (let start = 0; start < count; start += 1024) {
      const piece = range(Math.min(1024, count - start)).map((index) => entry(start + index));
      appendFileSync(path, (start > 0 ? ',' : '') + JSON.stringify(piece, null, 2).slice(1, -1));
    }
    appendFileSync(path, ']');
  };
  writeFileSync(path, `{"status": "completed", "version": "${format}"`);
  if (format === '2.0') {
    appendFileSync(path, `, "rank_count": ${size}`);
    writeList('rank_list', size, rankEntry);
  } else {
    writeList('server_list', size / PER_HOST, serverEntry);
    writeList('super_pod_list', size / PER_POD, podEntry);
  }
  appendFileSync(path, '}\n');
}

/** Times the read and a first query at each layer, so that work put off until then counts. */
function measure(path: string, topo?: string): Reading {
  gc!();
  const before = process.memoryUsage();
  const start = performance.now();
  const table = readRankTable(path, { topoFile: topo });
  const { graph } = table;
  const farthest = graph.layers.map((layer) => graph.ranksOf(layer, 0).at(-1)!);
  const isLinked = graph.layers.every((layer) => graph.links(layer, 0, farthest[layer]).length > 0);
  const seconds = (performance.now() - start) / 1000;
  const peakMiB = (process.resourceUsage().maxRSS * 1024 - before.rss) / MiB;
  gc!();
  const keptMiB = (process.memoryUsage().heapUsed - before.heapUsed) / MiB;
  if (!isLinked || farthest.join() !== [PER_HOST - 1, PER_POD - 1, table.ranks.length - 1].join()) {
    throw new Error(`${path} was misread.`);
  }
  return { seconds, peakMiB, keptMiB };
}

/** The run with the median time. */
function readInChild(files: readonly string[], runs: number): Reading {
  const args = ['--expose-gc', fileURLToPath(import.meta.url), '--measure', ...files];
  const readings = range(runs).map(
    () => JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })) as Reading,
  );
  return readings.sort((a, b) => a.seconds - b.seconds)[runs >> 1];
}

function run(isQuick: boolean, asJson: boolean): void {
  const sizes = isQuick ? [2048, 4096] : [4096, 8192, 16384, 32768, 65536];
  const folder = mkdtempSync(join(tmpdir(), 'hccl-rank-table-'));
  const [path, topo] = [join(folder, 'table.json'), join(folder, 'topo.json')];
  const rows: (Reading & { format: Format; ranks: number; fileMiB: number })[] = [];
  try {
    writeFileSync(topo, JSON.stringify(topology()));
    for (const format of ['1.2', '2.0'] as const) {
      for (const ranks of sizes) {
        writeTable(path, format, ranks);
        const reading = readInChild(format === '2.0' ? [path, topo] : [path], isQuick ? 1 : 3);
        rows.push({ format, ranks, fileMiB: statSync(path).size / MiB, ...reading });
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }

  const verdicts = (['1.2', '2.0'] as const).map((format) => {
    const [first, ...rest] = rows.filter((row) => row.format === format);
    const last = rest.at(-1)!;
    const growth = (key: keyof Reading): number =>
      last[key] / last.ranks / (first[key] / first.ranks);
    const [timeGrowth, memoryGrowth] = [growth('seconds'), growth('peakMiB')];
    const isMet =
      last.seconds <= LIMIT_SECONDS && Math.max(timeGrowth, memoryGrowth) <= LIMIT_GROWTH;
    return { format, ranks: last.ranks, seconds: last.seconds, timeGrowth, memoryGrowth, isMet };
  });
  if (asJson) {
    console.log(JSON.stringify({ version: 1, rows, verdicts }));
    return;
  }
  console.log('format   ranks  file MiB  seconds  µs/rank  peak MiB  kept MiB');
  for (const { format, ranks, fileMiB, seconds, peakMiB, keptMiB } of rows) {
    const cell = (value: number, digits: number, width: number): string =>
      value.toFixed(digits).padStart(width);
    const time = cell(seconds, 2, 9) + cell((seconds / ranks) * 1e6, 1, 9);
    console.log(
      `${format}   ${cell(ranks, 0, 8)}${cell(fileMiB, 1, 10)}${time}${cell(peakMiB, 0, 10)}${cell(keptMiB, 0, 10)}`,
    );
  }
  for (const { format, ranks, seconds, timeGrowth, memoryGrowth, isMet } of verdicts) {
    console.log(
      `${format}: ${ranks} ranks in ${seconds.toFixed(2)} s (limit ${LIMIT_SECONDS}); per rank, ` +
        `${timeGrowth.toFixed(2)} times the time and ${memoryGrowth.toFixed(2)} times the memory ` +
        `of ${sizes[0]} ranks (limit ${LIMIT_GROWTH}): ${isMet ? 'met' : 'MISSED'}`,
    );
  }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    quick: { type: 'boolean', default: false },
    json: { type: 'boolean', default: false },
    measure: { type: 'boolean', default: false },
  },
});
if (values.measure) console.log(JSON.stringify(measure(positionals[0], positionals[1])));
else run(values.quick, values.json);
