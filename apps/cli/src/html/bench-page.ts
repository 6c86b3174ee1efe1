import type { Row } from '../bench/measure.js';
import { type Heading, totalsOf } from '../bench/report.js';
import { formatBytes, formatRate, formatSeconds } from '../figures.js';
import type { CurvePoint, Page, Section } from './model.js';
import { writePage } from './page.js';

export interface BenchTable extends Heading {
  readonly rows: readonly Row[];
}

const PLACINGS = [
  ['outOfPlace', 'out of place'],
  ['inPlace', 'in place'],
] as const;

export function writeBenchPage(path: string, tables: readonly BenchTable[]): void {
  const [{ ranks, calls, engine }] = tables;
  const { wrong, averageBusbw } = totalsOf(tables.flatMap(({ rows }) => rows));
  const facts: Page['facts'] = [
    ['Ranks', String(ranks)],
    ['Calls', calls],
    ['Engine', engine],
    ['Mean bus bandwidth', formatRate(averageBusbw * 1e9)],
    ['Wrong elements', wrong === null ? 'not checked' : String(wrong)],
  ];
  const title = tables.map(({ operator }) => operator).join(', ');
  writePage(path, {
    command: 'bench',
    title,
    facts,
    notes: [],
    sections: tables.flatMap(sectionsOf),
  });
}

function sectionsOf({ operator, rows }: BenchTable): Section[] {
  const measured = rows.flatMap((row) =>
    PLACINGS.flatMap(([placing, name]) => {
      const series = `${[row.dtype, row.op].filter(Boolean).join(' ')}, ${name}`;
      return row[placing] ? [{ ...row, ...row[placing], series }] : [];
    }),
  );
  const points = measured.map(({ series, bytes, seconds, busbw, algorithm }): CurvePoint => ({
    ...{ series, bytes, seconds },
    ...{ bytesPerSecond: busbw * 1e9, detail: algorithm ?? undefined },
  }));
  return [
    { kind: 'curves', heading: `Speed of ${operator}`, bandwidthName: 'Bus bandwidth', points },
    {
      kind: 'table',
      heading: `Measurements of ${operator}`,
      columns: [
        'Size',
        'Call',
        'Algorithm',
        'Time',
        'Algorithm bandwidth',
        'Bus bandwidth',
        'Wrong',
      ],
      alignment: 'rllrrrr',
      rows: measured.map(({ bytes, series, algorithm, seconds, algbw, busbw, wrong }) => ({
        bad: Boolean(wrong),
        cells: [
          ...[formatBytes(bytes), series, algorithm ?? '', formatSeconds(seconds)],
          ...[formatRate(algbw * 1e9), formatRate(busbw * 1e9), String(wrong ?? '')],
        ],
      })),
    },
  ];
}
