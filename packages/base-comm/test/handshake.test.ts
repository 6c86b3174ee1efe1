import { createHash, createHmac } from 'node:crypto';
import { once } from 'node:events';
import { connect, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  Connection,
  dial,
  encodeFrame,
  Endpoint,
  Listener,
  type ListenerOptions,
  type DialTarget,
} from '../src/internal.js';
import { NoiseHandshake } from '../src/resource/hccp/noise.js';
import { Random } from './support/random.js';
import { relay, serve } from './support/relay.js';

const credentials = { job: 'this job', secret: 'correct horse battery staple' };

/** A listener that sends each member's request back. */
async function echo(options: Partial<ListenerOptions> = {}, host = '127.0.0.1') {
  const heard: unknown[] = [];
  const listener = new Listener({
    credentials,
    onRequest: (connection, request) => {
      heard.push(request.type);
      connection.send(request);
      connection.finish();
    },
    onRejected: (_, why) => heard.push(why),
    ...options,
  });
  onTestFinished(() => listener.close());
  return { route: { host, port: await listener.listen(host, []) }, heard };
}

async function expectEcho(route: DialTarget): Promise<void> {
  const connection = await dial(route, credentials);
  const request = { type: 'ping', text: 'é'.repeat(100_000) };
  connection.send(request);
  expect(await connection.next()).toEqual(request);
  connection.close();
}

function stranger(route: DialTarget): Socket {
  const socket = connect(route).on('error', () => undefined);
  onTestFinished(() => void socket.destroy());
  return socket;
}

test('the handshake is the documented one', async () => {
  const connection = new Connection(stranger((await echo()).route));
  const hello = await connection.next<{ type: string; nonce: string }>();
  const job = createHash('sha256').update('this job').digest('hex');
  expect(hello).toEqual({
    type: 'hello',
    hccp: 4,
    job,
    nonce: expect.stringMatching(/^[0-9a-f]{32}$/),
  });
  const prologue = Buffer.from(`[4,"this job","${hello.nonce}"]`);
  const key = createHmac('sha256', credentials.secret).update('hccp').digest();
  const noise = new NoiseHandshake(true, prologue, key);
  const terms = '{"mode":"auto","encrypts":false}';
  connection.send({ type: 'proof', noise: noise.write(Buffer.from(terms)).toString('base64') });
  const answer = await connection.next<{ type: string; noise: string }>();
  expect(String(noise.read(Buffer.from(answer.noise, 'base64')))).toBe(terms);
});

test('the secret is not on the wire, and what is cannot be used again', async () => {
  const { route, heard } = await echo();
  const wire: string[] = [];
  await expectEcho(await relay(route, (text) => (wire.push(text), text)));
  for (const encoding of ['latin1', 'hex', 'base64url'] as const) {
    expect(wire.join('')).not.toContain(Buffer.from(credentials.secret).toString(encoding));
  }
  const again = new Connection(stranger(route));
  await again.next();
  again.send(Buffer.from(wire[1], 'latin1'));
  expect(await again.next()).toEqual({ type: 'rejected', why: 'secret' });
  expect(heard).toEqual(['ping', 'secret']);
});

test('a dialler learns why it cannot join', async () => {
  const { route, heard } = await echo();
  await expect(dial(route, { ...credentials, secret: 'wrong' })).rejects.toMatchObject({
    failure: 'secret',
    message: 'the secrets differ',
  });
  await expect(dial(route, { ...credentials, job: 'other' })).rejects.toMatchObject({
    failure: 'job',
  });
  const newer = await relay(route, (text) => text.replace('"hccp":4', '"hccp":5'));
  await expect(dial(newer, credentials)).rejects.toThrow('version 5 and this rank version 4');
  expect(heard).toEqual(['secret']);
});

test("a listener that hands back the dialler's own proof is not believed", async () => {
  const job = createHash('sha256').update(credentials.job).digest('hex');
  const mirror = createServer((socket) => {
    socket.write(encodeFrame({ type: 'hello', hccp: 4, job, nonce: '0' } as { type: string }));
    socket.on('error', () => undefined).pipe(socket);
  });
  await expect(dial(await serve(mirror), credentials)).rejects.toMatchObject({ failure: 'secret' });
});

test('a dialler says nothing to another program', async () => {
  const said = vi.fn();
  const greeting = (text: string) =>
    serve(
      createServer((socket) =>
        socket
          .on('data', said)
          .on('error', () => undefined)
          .write(text),
      ),
    );
  await expect(dial(await greeting('SSH-2.0-OpenSSH\r\n'), credentials)).rejects.toMatchObject({
    failure: 'job',
  });
  await expect(
    dial(await greeting(''), credentials, AbortSignal.timeout(100)),
  ).rejects.toMatchObject({ failure: 'aborted' });
  expect(said).not.toHaveBeenCalled();
});

test.for(['127.0.0.1', '::ffff:127.0.0.1'])(
  'the whitelist of a listener on %s admits only its addresses',
  async (host, { skip }) => {
    const listening = await echo({ whitelist: ['127.0.0.2', 'fe80::1'] }, host).catch((error) =>
      error.code === 'EAFNOSUPPORT' ? skip('no IPv6') : Promise.reject(error),
    );
    const route = { host: '127.0.0.1', port: listening.route.port };
    await expect(dial({ ...route, localAddress: '127.0.0.3' }, credentials)).rejects.toMatchObject({
      failure: 'whitelist',
    });
    await expectEcho({ ...route, localAddress: '127.0.0.2' });
    expect(listening.heard).toEqual(['whitelist', 'ping']);
  },
);

test.each<[string, Buffer]>([
  ['HTTP', Buffer.from('GET / HTTP/1.1\r\nHost: localhost\r\n\r\n')],
  ['garbage', new Random(4).bytes(100_000)],
  ['a huge length', Buffer.from([0xff, 0xff, 0xff, 0xff])],
  ['a length that only members may use', Buffer.from([0, 0, 4, 0])],
  ['null', Buffer.from('\0\0\0\x04null')],
  ['a request without a proof', encodeFrame({ type: 'ping' })],
])('a stranger that sends %s is dropped', async (_, bytes) => {
  const { route, heard } = await echo();
  const socket = stranger(route).resume();
  socket.write(bytes);
  await new Promise((resolve) => socket.on('close', resolve));
  await expectEcho(route);
  expect(heard.filter((each) => each === 'ping')).toHaveLength(1);
});

test('silent strangers hold a bounded number of sockets and keep no member out', async () => {
  const { route } = await echo();
  const silent = Array.from({ length: 150 }, () => stranger(route).resume());
  await Promise.all(silent.map((socket) => once(socket, 'connect')));
  await expectEcho(route);
  await vi.waitUntil(() => silent.filter((socket) => !socket.destroyed).length <= 96, 8000);
});

test('an endpoint takes the first free port of its ranges, or names the variables', async () => {
  const taken = (await echo()).route.port;
  const options = { addresses: ['127.0.0.1'], credentials, onChannel: () => undefined };
  await expect(Endpoint.open({ ...options, ports: [[taken, taken]] })).rejects.toThrow(
    'HCCL_HOST_SOCKET_PORT_RANGE',
  );
  const endpoint = await Endpoint.open({
    ...options,
    ports: [
      [taken, taken],
      [20_000, 20_999],
    ],
  });
  endpoint.close();
  expect(Math.floor(endpoint.ports[0] / 1000)).toBe(20);
});
