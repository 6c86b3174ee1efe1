// Random calls, and what each must leave behind. Every rank draws the same ones.
import type { Collective } from '@hccl/ops';
import { COLLECTIVES } from '@hccl/ops/plan';
import {
  type ElementType,
  encodeFloats,
  identityOf,
  type Op,
  reduceInOrder,
  TYPES,
} from './oracle.js';

/** Data repeats with this prime period, so that large cases cost the oracle nothing. */
const PERIOD = 251;

/** Elements of an array that hold block number `block` of one rank's data, or of the reduction. */
export interface Span {
  readonly at: number;
  readonly count: number;
  readonly of: number | 'all';
  readonly block: number;
}

export interface Case {
  readonly operator: Collective;
  readonly type: ElementType;
  readonly options: Record<string, unknown>;
  /** `undefined` where this rank has no such array. */
  readonly data?: readonly Span[];
  readonly out?: readonly Span[];
  /** Where `data` and `out` start in one shared array, if they overlap. */
  readonly overlap?: { readonly data: number; readonly out: number };
  /** The library allocates the result. */
  readonly allocates: boolean;
  readonly sync: boolean;
  /** Elements before the arrays in their buffers. */
  readonly offset: number;
  readonly contentOf: (span: Span) => Uint8Array;
}

export function lengthOf(spans: readonly Span[]): number {
  return Math.max(0, ...spans.map(({ at, count }) => at + count));
}

export function drawCase(
  random: () => number,
  size: number,
  rank: number,
  mostBytes: number,
): Case {
  const below = (limit: number) => Math.floor(random() * limit);
  const oneOf = <T>(items: readonly T[]): T => items[below(items.length)];
  const perRank = <T>(make: (each: number) => T): T[] =>
    Array.from({ length: size }, (_, i) => make(i));
  /** Drawn for each rank: ranks may differ in these. */
  const mine = <T>(draw: () => T): T => perRank(draw)[rank];

  const operator = oneOf([...COLLECTIVES, 'allReduce', 'allReduce', 'reduce'] as const);
  const reduces = /reduce|scan/i.test(operator);
  const type = oneOf(TYPES.filter(({ kind }) => !reduces || kind !== 'opaque'));
  const ofKind: Op[] =
    type.kind !== 'float' ? ['and', 'or', 'xor'] : operator === 'exscan' ? [] : ['avg'];
  const op = oneOf<Op>(['sum', 'prod', 'min', 'max', ...ofKind]);
  const root = below(size);
  const count = below(oneOf([2, 12, 12, 300, 300, 300, 20_000, 20_000, mostBytes / type.bytes]));
  const blockCount = Math.ceil(count / size);
  const matrix = perRank(() => perRank(() => (below(4) === 0 ? 0 : below(blockCount + 1))));
  const uneven = /VC?$/.test(operator);
  const gap = mine(() => (uneven && operator !== 'allToAllVC' ? below(3) : 0));
  const inPlace = mine(() => below(2) === 0);
  // In the rooted V forms each rank may have the counts or not, but for the root of a scatter.
  const lacksCounts = /^(gatherV|scatterV)$/.test(operator)
    ? mine(() => below(2) === 0)
    : below(3) === 0;
  const exchangeCounts = lacksCounts && /^(allGatherV|gatherV|allToAllV)$/.test(operator);

  /** One block per rank: packed, or with gaps and backwards. */
  const slots = (
    counts: readonly number[],
    label: (peer: number) => Pick<Span, 'of' | 'block'>,
    apart = gap,
  ): Span[] =>
    counts.map((own, peer) => {
      const before = apart > 0 ? counts.slice(peer + 1) : counts.slice(0, peer);
      const at = before.reduce((sum, each) => sum + each + apart, apart);
      return { at, count: own, ...label(peer) };
    });
  const whole = (length: number, of: Span['of'], block = 0): Span[] => [
    { at: 0, count: length, of, block },
  ];
  const displs = (spans: Span[]) => (gap > 0 ? spans.map(({ at }) => at) : undefined);
  const counts = uneven ? matrix[0] : perRank(() => blockCount);
  const atRoot = <T>(value: T) => (rank === root ? value : undefined);
  const same = { data: 0, out: 0 };

  const shape = ((): Pick<Case, 'data' | 'out' | 'options' | 'overlap'> => {
    switch (operator) {
      case 'allReduce':
      case 'scan':
      case 'exscan':
        return {
          data: whole(count, rank),
          out: whole(count, 'all'),
          options: { op },
          overlap: same,
        };
      case 'reduce':
        return {
          data: whole(count, rank),
          out: atRoot(whole(count, 'all')),
          options: { op, root },
          overlap: same,
        };
      case 'broadcast':
        return {
          data: whole(count, rank),
          out: whole(count, root),
          options: { root },
          overlap: same,
        };
      case 'allGather':
      case 'allGatherV':
      case 'gather':
      case 'gatherV': {
        const out = slots(counts, (of) => ({ of, block: 0 }), exchangeCounts ? 0 : gap);
        const layout = uneven && !exchangeCounts ? { counts, displs: displs(out) } : {};
        const rooted = operator.startsWith('gather');
        return {
          data: whole(counts[rank], rank),
          out: rooted ? atRoot(out) : out,
          options: { ...layout, ...(rooted && { root }) },
          overlap: exchangeCounts ? undefined : { data: out[rank].at, out: 0 },
        };
      }
      case 'reduceScatter':
      case 'reduceScatterV':
      case 'scatter':
      case 'scatterV': {
        const data = slots(counts, (block) => ({ of: rank, block }));
        return {
          data: reduces ? data : atRoot(data),
          out: whole(counts[rank], reduces ? 'all' : root, rank),
          options: {
            ...(reduces ? { op } : { root }),
            ...(uneven &&
              (reduces || rank === root || !lacksCounts) && { counts, displs: displs(data) }),
          },
          overlap: { data: 0, out: data[rank].at },
        };
      }
      case 'allToAll':
      case 'allToAllV':
      case 'allToAllVC': {
        const sendCounts = uneven ? matrix[rank] : counts;
        const recvCounts = uneven ? matrix.map((row) => row[rank]) : counts;
        const data = slots(sendCounts, (block) => ({ of: rank, block }));
        const out = slots(recvCounts, (of) => ({ of, block: rank }), exchangeCounts ? 0 : gap);
        if (operator === 'allToAll') return { data, out, options: {}, overlap: same };
        if (operator === 'allToAllVC') return { data, out, options: { counts: matrix.flat() } };
        const receiving = exchangeCounts ? {} : { recvCounts, recvDispls: displs(out) };
        return { data, out, options: { sendCounts, sendDispls: displs(data), ...receiving } };
      }
      case 'barrier':
        return { options: {} };
    }
  })();

  // Floats are small whole numbers or powers of two, so that every order gives the same result.
  const float = () => (op === 'prod' ? oneOf([-2, -1, 0.5, 1, 2]) : below(65) - 32);
  const periods = perRank(() =>
    reduces && type.kind === 'float'
      ? encodeFloats(type, Array.from({ length: PERIOD }, float))
      : Uint8Array.from({ length: PERIOD * type.bytes }, () => below(256)),
  );
  const terms = periods.slice(0, { scan: rank + 1, exscan: rank }[operator as string]);
  const reduced = !reduces
    ? periods[0]
    : terms.length > 0
      ? reduceInOrder(type, op, terms)
      : identityOf(type, op);
  const contentOf = ({ of, block, count: length }: Span): Uint8Array => {
    const skipped = ((17 * block) % PERIOD) * type.bytes;
    const period = of === 'all' ? reduced : periods[of];
    return Buffer.alloc(skipped + length * type.bytes, period).subarray(skipped);
  };

  const overlaps = operator === 'broadcast' || (inPlace && shape.data && shape.out);
  const overlap = overlaps ? shape.overlap : undefined;
  const mayAllocate = !overlap && gap === 0 && shape.data && !/^(allReduce|reduce)$/.test(operator);
  return {
    ...shape,
    operator,
    type,
    overlap,
    contentOf,
    allocates: mine(() => below(3) === 0) && Boolean(mayAllocate),
    sync: mine(() => below(2) === 0),
    offset: mine(() => below(4)),
  };
}
