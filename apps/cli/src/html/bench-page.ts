import type { Row } from '../bench/measure.js';
import { type Heading, totalsOf } from '../bench/report.js';
import { formatBytes, formatRate, formatSeconds } from '../figures.js';
import type { CurvePoint, Page, Section } from './model.js';
import { writePage } from './page.js';

export interface BenchTable extends Heading {
  readonly rows: readonly Row[];
}

const MOST_CURVES = 6;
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
      const call = `${[row.dtype, row.op].filter(Boolean).join(' ')}, ${name}`;
      const { builtIn, [placing]: own } = row;
      if (!own) return [];
      if (!builtIn) return [{ ...row, ...own, series: call }];
      return [
        { ...row, ...own, series: `${row.algorithm}: ${call}` },
        { ...row, ...builtIn, ...builtIn[placing]!, series: `Built-in choice: ${call}` },
      ];
    }),
  );
  const points = measured.map(({ series, bytes, seconds, busbw, algorithm }): CurvePoint => ({
    ...{ series, bytes, seconds },
    ...{ bytesPerSecond: busbw * 1e9, detail: algorithm ?? undefined },
  }));
  const featured = [...new Set(points.map(({ series }) => series))].slice(0, MOST_CURVES);
  return [
    {
      kind: 'curves',
      heading: `Speed of ${operator}`,
      bandwidthName: 'Bus bandwidth',
      featured,
      points,
    },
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
