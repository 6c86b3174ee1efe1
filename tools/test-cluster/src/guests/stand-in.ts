// Stands on the host for a process in a guest. Arguments: the guest's socket, and the command.
import { connect } from 'node:net';
import { constants } from 'node:os';
import { encode, type Event, onEvents } from './events.js';

const [path, ...command] = process.argv.slice(2);
const id = process.pid;
const guest = connect(path);
const send = (event: Event): void => void (guest.writable && guest.write(encode(event)));

const env = { ...process.env, TMPDIR: '/run' };
send({ id, type: 'start', command, env, cwd: process.cwd(), ipc: process.connected === true });
process.stdin.on('data', (data) => send({ id, type: 'stdin', data }));
process.stdin.on('end', () => send({ id, type: 'endOfInput' }));
process.on('message', (message: object) => send({ id, type: 'message', message }));
process.on('disconnect', () => send({ id, type: 'disconnect' }));
process.on('SIGTERM', (signal) => send({ id, type: 'kill', signal }));
process.exitCode = 1;

onEvents(guest, (event) => {
  if (event.type === 'stdout' || event.type === 'stderr') process[event.type].write(event.data);
  if (event.type === 'message' && process.connected) process.send!(event.message);
  if (event.type !== 'exit') return;
  process.exitCode = event.code ?? 128 + constants.signals[event.signal!];
  guest.end();
});
guest.on('close', () => {
  process.stdin.destroy();
  process.channel?.unref();
});
