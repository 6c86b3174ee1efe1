import { type Block, recv, recvReduce, send } from '@hcomm/plugin-api';
import { join, type Pattern } from './group.js';

/** In a round of AllGather, member r sends `count` blocks r, r - stride, … to r + distance. */
interface Round {
  readonly distance: number;
  readonly count: number;
  readonly stride: number;
}

/** Non-uniform Bruck: the distance doubles, and so does the run of blocks that a member holds. */
export const nb = bruck('NB', (n) =>
  powersOfTwoBelow(n).map((distance) => ({
    distance,
    count: Math.min(distance, n - distance),
    stride: 1,
  })),
);

/** Non-uniform hierarchical ring: the distance halves, so most data goes to the nearest member. */
export const nhr = bruck('NHR', (n) =>
  powersOfTwoBelow(n)
    .reverse()
    .map((distance) => ({
      distance,
      count: Math.floor((n - 1 + distance) / (2 * distance)),
      stride: 2 * distance,
    })),
);

/** Each half takes ⌈log2 n⌉ steps for any n, and a member sends (n - 1) / n of the data. */
function bruck(name: string, roundsOf: (n: number) => Round[]): Pattern {
  return {
    name,

    allGather(schedule, { members, self }, blocks) {
      const n = members.length;
      for (const round of roundsOf(n)) {
        const ahead = (self + round.distance) % n;
        const behind = (self + n - round.distance) % n;
        schedule.step(
          send(members[ahead], payload(blocks, self, round)),
          recv(members[behind], payload(blocks, behind, round)),
        );
      }
    },

    // AllGather run backwards: every message returns the way it came, and is reduced.
    reduceScatter(schedule, { members, self }, blocks) {
      const n = members.length;
      for (const round of roundsOf(n).reverse()) {
        const ahead = (self + round.distance) % n;
        const behind = (self + n - round.distance) % n;
        schedule.step(
          send(members[behind], payload(blocks, behind, round)),
          recvReduce(members[ahead], payload(blocks, self, round)),
        );
      }
    },
  };
}

/** What `member` sends in a round of AllGather, with neighbouring blocks in ascending order. */
function payload(blocks: readonly Block[], member: number, { count, stride }: Round): Block {
  const n = blocks.length;
  const picked = [];
  for (let i = count - 1; i >= 0; i--) picked.push(blocks[(member + n - i * stride) % n]);
  return join(picked);
}

function powersOfTwoBelow(n: number): number[] {
  const powers = [];
  for (let power = 1; power < n; power *= 2) powers.push(power);
  return powers;
}
