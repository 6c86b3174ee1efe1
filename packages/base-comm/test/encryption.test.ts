import { createPrivateKey, createPublicKey } from 'node:crypto';
import { INPUT, OUTPUT, recv, send, slice } from '@hcomm/plugin-api';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createEndpoint } from '../dist/index.js';
import { Cipher } from '../src/common/encryption/cipher.js';
import { dial, type EncryptMode, Listener } from '../src/internal.js';
import { NoiseHandshake } from '../src/resource/hccp/noise.js';
import { Random } from './support/random.js';
import { CREDENTIALS, ENGINES, firstDifference, Rank } from './support/rank.js';
import { relay } from './support/relay.js';

const hex = (text: string) => Buffer.from(text, 'hex');

test('the handshake gives the values that flynn/noise publishes for this pattern', () => {
  const end = (initiator: boolean, first: number) => {
    const secret = Buffer.from(Array.from({ length: 32 }, (_, i) => first + i));
    const key = Buffer.concat([hex('302e020100300506032b656e04220420'), secret]);
    const privateKey = createPrivateKey({ key, format: 'der', type: 'pkcs8' });
    const publicKey = createPublicKey(privateKey).export({ format: 'jwk' }) as { x: string };
    const presharedKey = Buffer.from('!verysecretverysecretverysecret!');
    const pair = { privateKey, publicKey };
    return new NoiseHandshake(initiator, Buffer.from('notsecret'), presharedKey, pair);
  };
  const [initiator, responder] = [end(true, 0x20), end(false, 0x41)];
  const first = initiator.write(Buffer.from('test_msg_0'));
  expect(first.toString('hex')).toBe(
    '358072d6365880d1aeea329adf9121383851ed21a28e3b75e965d0d2cd166254d2f8054fcaf80f347006e0fc25590a31fd33c4626fe59283ea40',
  );
  expect(String(responder.read(first))).toBe('test_msg_0');
  const second = responder.write(Buffer.from('test_msg_1'));
  expect(second.toString('hex')).toBe(
    '64b101b1d0be5a8704bd078f9895001fc03e8e9f9522f188dd128d9846d48466e21a3177614fce09f014af55e853ed6b88b0e4628e071b23e905',
  );
  expect(String(initiator.read(second))).toBe('test_msg_1');

  const sealed = (from: NoiseHandshake, text: string) =>
    Buffer.concat(new Cipher(from.split().outgoing).encrypt([Buffer.from(text)])).toString('hex');
  expect(sealed(initiator, 'yellowsubmarine')).toBe(
    '6a7b199c69a64cc2ea3c556cf17489fd2ae452d3f3c2a0871cebd327fc31c6',
  );
  expect(sealed(responder, 'submarineyellow')).toBe(
    'e58d43e0c69d8c15df523586b2c58ca40cb0472b5b3775f1cca807fee28a71',
  );
  expect(initiator.split('stream').outgoing).not.toEqual(initiator.split().outgoing);
});

describe('frames', () => {
  const WORDS = 'words that nobody on the path should read';

  async function connection(modes: EncryptMode[], edit: (text: string) => string) {
    const heard: unknown[] = [];
    const listener = new Listener({
      credentials: { ...CREDENTIALS, encrypt: modes[1] },
      async onRequest(far, request) {
        for (let next: unknown = request; next; next = await far.next().catch(() => null)) {
          heard.push(next);
        }
        heard.push(far.garbled ? 'garbled' : 'ended');
      },
    });
    onTestFinished(() => listener.close());
    const route = { host: '127.0.0.1', port: await listener.listen('127.0.0.1', []) };
    const near = await dial(await relay(route, edit), { ...CREDENTIALS, encrypt: modes[0] });
    onTestFinished(() => near.close());
    return { near, heard };
  }

  test.each<[EncryptMode, EncryptMode, boolean]>([
    ['auto', 'auto', false],
    ['never', 'never', false],
    ['always', 'always', true],
    ['always', 'never', true],
    ['never', 'always', true],
  ])('from %s to %s on loopback are encrypted: %s', async (ours, theirs, encrypted) => {
    let wire = '';
    const { near, heard } = await connection([ours, theirs], (text) => ((wire += text), text));
    const request = { type: 'long', text: WORDS.repeat(4000) };
    near.send(request);
    await vi.waitFor(() => expect(heard).toEqual([request]), 8000);
    expect([wire.includes(WORDS), near.session!.peerMode]).toEqual([!encrypted, theirs]);
  });

  test('one that is repeated ends the connection', async () => {
    let twice = false;
    const edit = (text: string) => (twice ? text + text : text);
    const { near, heard } = await connection(['always', 'always'], edit);
    twice = true;
    near.send({ type: 'once' });
    await vi.waitFor(() => expect(heard).toEqual([{ type: 'once' }, 'garbled']), 8000);
  });
});

const [a, b] = [new Rank(), new Rank()];
const DATA = new Random(8).bytes(150_000);
/** On the wire, with its header and its tag. The first holds the envelope too. */
const RECORD = 18 + 65_472 + 16;
const WIRE_BYTES = 16 + DATA.length + 3 * 34;
const flip = (at: number) => (wire: string) =>
  wire.slice(0, at) + String.fromCharCode(wire.charCodeAt(at) ^ 1) + wire.slice(at + 1);

describe.each(ENGINES)('a %s receiver', (engine) => {
  /** The other executor sends `DATA`, and `edit` gets all its records at once. */
  async function deliver(edit: (wire: string) => string) {
    const other = ENGINES.find((each) => each !== engine)!;
    await Promise.all([a.open(other, { encrypted: true }), b.open(engine, { encrypted: true })]);
    let wire: string | undefined;
    const hold = (text: string) =>
      wire === undefined ? text : (wire += text).length < WIRE_BYTES ? '' : edit(wire);
    await a.ask('connect', 1, { name: '0', routes: [await relay(b.routes[0], hold)] });
    await b.ask('accepted', 0);
    wire = '';
    await a.ask('set', 'in', DATA);
    await b.ask('set', 'out', Buffer.alloc(DATA.length));
    await a.run([[send(1, slice(INPUT, 0, DATA.length))]], { input: 'in' });
    await a.ask('close');
    const fault = await b.run([[recv(0, slice(OUTPUT, 0, DATA.length))]], { output: 'out' });
    return { wire, fault, corrupt: await b.ask('corrupt', 0), out: await b.get('out') };
  }

  test('gets data that the path never sees, under new keys each time', async () => {
    const runs = [await deliver(String), await deliver(String)];
    for (const { wire, fault, out } of runs) {
      expect([fault, firstDifference(out, DATA), wire.length]).toEqual([undefined, -1, WIRE_BYTES]);
      expect(wire).not.toContain(DATA.toString('latin1', 1000, 1016));
    }
    expect(runs[0].wire.slice(0, 40)).not.toBe(runs[1].wire.slice(0, 40));
  });

  test.each<[string, (wire: string) => string, boolean]>([
    ['has a changed byte', flip(RECORD + 30_000), true],
    ['has a changed length', flip(RECORD + 1), true],
    ['has a changed tag', flip(2 * RECORD - 1), true],
    ['repeats the first', (wire) => wire.slice(0, RECORD) + wire, true],
    ['is left out', (wire) => wire.slice(0, RECORD) + wire.slice(2 * RECORD), true],
    ['lacks a piece', (wire) => wire.slice(0, RECORD + 100) + wire.slice(RECORD + 200), true],
    ['is cut short', (wire) => wire.slice(0, 2 * RECORD - 1), false],
  ])('takes no byte of a second record that %s', async (_, edit, corrupt) => {
    const outcome = await deliver(edit);
    expect(outcome).toMatchObject({ fault: { kind: 'closed', peer: 0 }, corrupt });
    const sound = Buffer.concat([DATA.subarray(0, 65_472 - 16)], DATA.length);
    expect(firstDifference(outcome.out, sound)).toBe(-1);
  });
});

describe('endpoints', () => {
  async function endpoint(mode: EncryptMode) {
    vi.stubEnv('HCCL_ENCRYPT', mode);
    const opened = await createEndpoint().finally(() => vi.unstubAllEnvs());
    onTestFinished(() => opened.destroy());
    return opened;
  }

  test('that disagree do not connect', async () => {
    const [here, there] = [await endpoint('never'), await endpoint('auto')];
    await expect(here.connect(there.descriptor)).rejects.toThrow(
      'HCCL_ENCRYPT is never here but auto at the peer',
    );
  });

  test('name the link on which a record was changed', async () => {
    const [here, there] = [await endpoint('always'), await endpoint('always')];
    const [prefix, text] = there.descriptor.split(/(?<=:1:)/);
    const described = JSON.parse(Buffer.from(text, 'base64url').toString());
    const edit = (bytes: string) => (bytes.length > 2000 ? flip(1000)(bytes) : bytes);
    const routes = [await relay(described.routes[0], edit)];
    const relayed = Buffer.from(JSON.stringify({ ...described, routes })).toString('base64url');
    const [out, back] = await Promise.all([
      here.connect(prefix + relayed, { transport: 'TCP' }),
      there.accept(),
    ]);
    await here.createThread().send(out, new Uint8Array(3000));
    await expect(there.createThread().recv(back, new Uint8Array(3000))).rejects.toMatchObject({
      code: 'HCCL_E_NETWORK',
      message: expect.stringContaining('a record from 127.0.0.1 to 127.0.0.1 was changed'),
    });
  });
});
