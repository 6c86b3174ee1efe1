// Short runs. sanitizers.full.test.ts repeats them at length on instrumented builds.
import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import { serialize } from 'node:v8';
import {
  channelNotifyRecord,
  channelNotifyWait,
  DATA_TYPES,
  ELEMENT_BYTES,
  fence,
  isReducible,
  OUTPUT,
  read,
  recvReduce,
  SCRATCH,
  slice,
  threadNotifyRecord,
  threadNotifyWait,
  write,
} from '@hcomm/plugin-api';
import { Running } from '@hccl/test-cluster';
import { describe, expect, test } from 'vitest';
import { Connection, encodeFrame } from '../src/internal.js';
import { encodeProgram } from '../src/primitives/native/encode.js';
import { BUILD, fixture } from './support/build.js';
import { expectedReduction, opsOf } from './support/oracle.js';
import { randomJob } from './support/random-job.js';
import { Random } from './support/random.js';
import { ENGINES, programOf, Rank } from './support/rank.js';
import { envelope, frame, KIND, rawPeer } from './support/raw-peer.js';

const rank = new Rank();

const ODD_WORDS = [
  -2,
  -1,
  0,
  0.5,
  1,
  2,
  3,
  8,
  16,
  64,
  4095,
  2 ** 24,
  2 ** 32,
  2 ** 44,
  2 ** 63,
  NaN,
  Infinity,
];

function mutate(random: Random, words: number[]): void {
  const at = random.below(words.length);
  const how = random.below(10);
  if (how === 0) words.splice(at, 1 + random.below(4));
  else if (how === 1) words.splice(at, 0, ...words.slice(at, at + 1 + random.below(8)));
  else words[at] = how < 6 ? random.pick(ODD_WORDS) : words[at] + random.pick([-1, 1]);
}

/** A slot that announces random sizes, or a reader's counters that make no sense. */
function damageTo(random: Random): { at: number; bytes: Buffer } {
  const queue = 4096 + random.below(2) * 8448;
  if (random.below(4) === 0) return { at: queue, bytes: random.bytes(16) };
  const sizes =
    random.pick([0, 16, 24, 56, 57, 128, 144, 184, 255]) +
    256 * random.pick([0, 1, 4096, 4097, 2 ** 24 - 1]);
  const start = random.pick([
    envelope(1, 2, random.below(4)),
    frame(random.below(7), { size: 99n }),
  ]);
  const tag = Buffer.from(Uint32Array.of(sizes, 1).buffer);
  return { at: queue + 256, bytes: Buffer.concat([tag, start]) };
}

async function expectNoTrespass(jobs: unknown[]): Promise<void> {
  const fuzzer = new Running(fixture('fuzz-addon.js'), { env: BUILD.env, timeoutMs: 800_000 });
  fuzzer.child.stdin.end(serialize(jobs));
  const counts = JSON.parse(await fuzzer.output()) as Record<string, number>;
  expect(counts.trespasses).toBe(0);
  for (const outcome of ['refused', 'done', 'failed'])
    expect(counts[outcome], outcome).toBeGreaterThan(10);
}

test('the addon refuses a damaged program or runs it inside its arrays, also on damaged rings', async () => {
  const random = new Random(5);
  const jobs = Array.from({ length: 300 * BUILD.effort }, () => {
    const parts = randomJob(random, 2, random.pick([30, 30, 2000])).map(
      ({ program, input, blank }, self) => {
        const [peer, there] = [1 - self, slice(0, 3, 1)];
        const here = slice(SCRATCH, program.scratchCount, 1);
        const steps = [
          ...program.steps,
          [read(peer, here, there), channelNotifyRecord(peer), threadNotifyRecord(1)],
          [write(peer, there, here), fence(peer), channelNotifyWait(peer), threadNotifyWait(1)],
        ];
        const longer = { ...program, steps, scratchCount: program.scratchCount + 1 };
        return { words: [...encodeProgram(longer, [peer])], sizes: [input.length, blank.length] };
      },
    );
    if (random.below(5) === 0) return { parts, damage: [damageTo(random), damageTo(random)] };
    for (let n = 1 + random.below(2); n > 0; n--) mutate(random, parts[0].words);
    return { parts, damage: [] };
  });
  await expectNoTrespass(jobs);
});

test('the addon refuses to stretch a program, or runs the result inside its arrays', async () => {
  const random = new Random(6);
  const jobs = Array.from({ length: 200 * BUILD.effort }, () => {
    const ends = random.pick([[1], [3], [2, 4], [1, 3], [2, 3, 6]]).slice();
    if (random.below(3) === 0) mutate(random, ends);
    const parts = randomJob(random, 2, 30).map(({ program, input, blank }, self) => {
      const steps = program.steps.map((step) => step.map((task) => ({ ...task, lag: 0 })));
      const model = { ...program, steps, window: Infinity, scratchCount: 10_000 };
      return {
        words: [...encodeProgram(model, [1 - self])],
        sizes: [input.length, blank.length].map((size) => random.pick([1, 3, 3, 3]) * size),
        ends,
      };
    });
    return { parts, damage: [] };
  });
  await expectNoTrespass(jobs);
});

describe.each(ENGINES)('the %s executor', (engine) => {
  /** Each round has a channel of its own, since damage is final. */
  async function rounds(
    round: (peer: number, sockets: Record<string, Socket>) => Promise<void>,
  ): Promise<void> {
    for (let peer = 0; peer < 50 * BUILD.effort; peer++) {
      if (peer % 25 === 0) await rank.open(engine, { oneSided: true });
      const sockets = await rawPeer(rank, peer);
      await round(peer, sockets);
      for (const socket of Object.values(sockets)) socket.destroy();
    }
  }

  test('applies one-sided frames up to the first bad one, and none after it', async () => {
    const random = new Random(6);
    const rarely = <T>(odd: readonly T[], usual: T): T =>
      random.below(12) === 0 ? random.pick(odd) : usual;
    const HUGE = [257n, 2n ** 32n, 2n ** 53n, 2n ** 63n, 2n ** 64n - 1n, 2n ** 64n - 16n];
    await rounds(async (peer, { access }) => {
      const memory = random.bytes(256);
      await rank.ask('set', 'shown', memory);
      await rank.ask('expose', peer, 1, 'shown');
      let [sound, asked] = [true, false];
      const bytes = Array.from({ length: 8 }, () => {
        // A second question before the first answer may or may not be in time.
        const kind = rarely(
          [
            ...(asked ? [] : [KIND.read, KIND.fence]),
            KIND.notify,
            KIND.reply,
            KIND.refusal,
            6,
            255,
          ],
          KIND.write,
        );
        const [dtype, op] = [
          rarely([12, 16, 17, 255], random.below(12)),
          rarely([7, 254], random.pick([255, 0, 1, 2, 3, 4, 5, 6])),
        ];
        const [key, offset] = [
          rarely([0, 64, 2 ** 32 - 1], 1),
          rarely(HUGE, BigInt(random.below(140))),
        ];
        const size = rarely([...HUGE, 3n], BigInt(8 * random.below(17)));
        const payload = random.bytes(kind === KIND.write && size < 999n ? Number(size) : 0);
        const type = DATA_TYPES.at(dtype);
        const reducible =
          !!type &&
          isReducible(type) &&
          op < opsOf(type).length &&
          size % BigInt(ELEMENT_BYTES[type]) === 0n;
        const allowed = key === 1 && offset + size <= 256n && (op === 255 || reducible);
        asked ||= kind === KIND.read || kind === KIND.fence;
        sound &&= [allowed, allowed, true, key < 64][kind] ?? false;
        if (sound && kind === KIND.write) {
          const target = memory.subarray(Number(offset), Number(offset + size));
          target.set(
            op === 255 ? payload : expectedReduction(type!, opsOf(type!)[op], [target, payload]),
          );
        }
        return [frame(kind, { dtype, op, key, offset, size }), payload];
      });
      access.end(Buffer.concat([...bytes.flat(), random.bytes(random.below(24))]));
      const fault = await rank.run([[channelNotifyWait(peer, 63)]], { thread: peer });
      expect(['closed', 'refused']).toContain(fault?.kind);
      expect((await rank.get('shown')).toString('hex'), `round ${peer}`).toBe(
        memory.toString('hex'),
      );
    });
  });

  test('takes a message only if its envelope is right and all of it comes', async () => {
    const random = new Random(7);
    await rounds(async (peer, { messages }) => {
      const count = random.below(40);
      const [own, payload] = [random.bytes(8 * count), random.bytes(8 * count)];
      const whole = Buffer.concat([envelope(1, 7, payload.length), payload]);
      const flipped = random.below(3) === 0;
      // The last byte counts padding, which is the sender's choice.
      if (flipped) whole[random.below(15)] ^= 1 << random.below(8);
      const sent = whole.subarray(0, random.pick([whole.length, random.below(whole.length)]));
      await rank.ask('set', 'out', own);
      const cut = random.below(sent.length + 1);
      messages.write(sent.subarray(0, cut));
      const program = programOf([[recvReduce(peer, slice(OUTPUT, 0, count))]], { dtype: 'int64' });
      const launch = await rank.start(program, { thread: peer, output: 'out', budget: 'brief' });
      messages.end(sent.subarray(cut));
      const kind =
        flipped && sent.length >= 16
          ? 'mismatch'
          : sent.length < whole.length
            ? 'closed'
            : undefined;
      expect((await launch.fault())?.kind, `round ${peer}`).toBe(kind);
      if (kind !== 'closed')
        expect(await rank.get('out')).toEqual(
          kind ? own : expectedReduction('int64', 'sum', [own, payload]),
        );
    });
  });
});

test('the HCCP decoder gives the sound frames before the first damaged one, however they are cut', async () => {
  const random = new Random(8);
  const framed = (body: Buffer): Buffer =>
    Buffer.concat([Buffer.from(Uint32Array.of(body.length).buffer).swap32(), body]);
  for (let round = 0; round < 500 * BUILD.effort; round++) {
    const messages = Array.from({ length: random.below(4) }, () => ({
      type: random.bytes(random.below(90)).toString(),
    }));
    const text = random.pick([
      '',
      'null',
      '7',
      '[]',
      '{"type":1}',
      '{"type":"x"',
      '['.repeat(1000),
    ]);
    const [damage, garbled] = random.pick<[Buffer, boolean]>([
      [framed(Buffer.from(text)), true],
      [framed(random.bytes(random.below(1000))), true],
      [encodeFrame({ type: 'x'.repeat(1010) }), true],
      [Buffer.from([1 + random.below(255), ...random.bytes(9)]), true],
      [encodeFrame({ type: 'cut short' }).subarray(0, random.below(20)), false],
    ]);
    const after = garbled ? [encodeFrame({ type: 'too late' })] : [];
    const bytes = Buffer.concat([...messages.map(encodeFrame), damage, ...after]);
    const socket = Object.assign(new PassThrough(), { setNoDelay: () => socket });
    const connection = new Connection(socket as unknown as Socket);
    for (let at = 0; at < bytes.length;)
      socket.push(bytes.subarray(at, (at += 1 + random.below(random.pick([3, 400])))));
    socket.push(null);
    for (const message of messages) expect(await connection.next()).toEqual(message);
    await expect(connection.next(), `round ${round}`).rejects.toMatchObject({ garbled });
  }
});
