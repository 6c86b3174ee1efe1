// One rank of the messages suite. Prints, for each case and way, the seconds that one exchange takes.
import { allReduce, barrier, init, recv, recvObject, send, sendObject } from '@hccl/ops';
import { inTurn } from '../statistics.js';

/** Long enough for a few collections, after which large arrays arrive in reused memory. */
const WARM_UP_MS = 500;
/** A sample includes the collections that its arrays cause. */
const LEAST_MS = 200;
const [round, sampleMs, ...sizes] = process.argv.slice(2).map(Number);
const comm = await init();
const [to, from] = [{ to: 1 - comm.rank }, { from: 1 - comm.rank }];

type Ways = Record<string, (turn: number) => Promise<unknown>>;

function check(got: number, turn: number): void {
  if (got !== turn) throw new Error(`Message ${turn} held ${got}.`);
}

const small = new Float64Array(1);
const roundTrip: Ways = {
  async sendObject(turn) {
    if (comm.rank === 0) await sendObject(comm, { turn, text: 'ping' }, to);
    const { value } = await recvObject<{ turn: number }>(comm, from);
    if (comm.rank === 1) await sendObject(comm, { turn: value.turn, text: 'pong' }, to);
    check(value.turn, turn);
  },
  async send(turn) {
    if (comm.rank === 0) await send(comm, small.fill(turn), to);
    await recv(comm, small.fill(-1), from);
    if (comm.rank === 1) await send(comm, small, to);
    check(small[0], turn);
  },
};

function oneWay(bytes: number): Ways {
  const data = new Float64Array(bytes / 8).fill(0.5);
  const last = data.length - 1;
  const plain = (into: () => Float64Array) => async (turn: number) => {
    if (comm.rank === 0) await send(comm, data.fill(turn, last), to);
    else check((await recv(comm, into(), from))[last], turn);
  };
  return {
    async sendObject(turn) {
      if (comm.rank === 0) await sendObject(comm, { turn, data: data.fill(turn, last) }, to);
      else check((await recvObject<{ data: Float64Array }>(comm, from)).value.data[last], turn);
    },
    'send, to a new array': plain(() => new Float64Array(data.length)),
    'send, to the same array': plain(() => data),
  };
}

/** Doubles a loop until it lasts `leastMs` on the slowest rank. */
async function secondsOf(way: Ways[string], leastMs: number): Promise<number> {
  for (let repeats = 4; ; repeats *= 2) {
    await barrier(comm);
    const began = performance.now();
    for (let turn = 0; turn < repeats; turn++) await way(turn);
    const [ms] = await allReduce(comm, Float64Array.of(performance.now() - began), { op: 'max' });
    if (ms >= leastMs) return ms / repeats / 1000;
  }
}

const cases: Record<string, number>[] = [];
for (const ways of [roundTrip, ...sizes.map(oneWay)]) {
  const seconds = Object.fromEntries(Object.keys(ways).map((name) => [name, 0]));
  for (const leastMs of [WARM_UP_MS, Math.max(sampleMs, LEAST_MS)]) {
    for (const [name, way] of inTurn(Object.entries(ways), round))
      seconds[name] = await secondsOf(way, leastMs);
  }
  cases.push(seconds);
}
console.log(JSON.stringify(cases));
await comm.destroy();
