// A guest's first process. It runs what the stand-ins ask for, and ends with the host's connection.
import { type ChildProcess, spawn } from 'node:child_process';
import { createReadStream, createWriteStream, openSync, readdirSync } from 'node:fs';
import { encode, type Event, onEvents } from './events.js';

const [port] = readdirSync('/sys/class/virtio-ports');
const fd = openSync(`/dev/${port}`, 'r+');
const [input, output] = [createReadStream('', { fd }), createWriteStream('', { fd })];
const children = new Map<number, ChildProcess>();

const send = (event: Event): void => void output.write(encode(event));

function start({ id, command, env, cwd, ipc }: Event & { type: 'start' }): void {
  const child = spawn(command[0], command.slice(1), {
    env,
    cwd,
    stdio: ['pipe', 'pipe', 'pipe', ipc ? 'ipc' : 'ignore'],
    serialization: 'advanced',
  });
  children.set(id, child);
  for (const type of ['stdout', 'stderr'] as const) {
    child[type]!.on('data', (data: Buffer) => send({ id, type, data }));
  }
  child.stdin!.on('error', () => undefined);
  child.on('message', (message: object) => send({ id, type: 'message', message }));
  child.on('error', (error) => send({ id, type: 'stderr', data: Buffer.from(error.message) }));
  // After `disconnect`, Node emits no 'close'.
  const ends = [child.stdout!, child.stderr!].map(
    (each) => new Promise((end) => each.on('close', end)),
  );
  const exit = (code: number | null, signal: NodeJS.Signals | null): void =>
    void Promise.all(ends).then(() => send({ id, type: 'exit', code, signal }));
  if (child.pid) child.on('exit', exit);
  else exit(127, null);
}

onEvents(input, (event) => {
  const child = children.get(event.id);
  if (event.type === 'start') start(event);
  else if (event.type === 'stdin') child?.stdin!.write(event.data);
  else if (event.type === 'endOfInput') child?.stdin!.end();
  else if (event.type === 'message') child?.send(event.message);
  else if (event.type === 'kill') child?.kill(event.signal);
  else if (child?.connected) child.disconnect();
});
input.on('end', () => process.exit());
send({ id: 0, type: 'ready' });
