import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';

// Everything inside a namespace was started through its test host, so all of it goes.
const SWEEP = `
read -r _
for namespace; do
  for attempt in 1 2 3 4 5 6 7 8 9 10; do
    pids=$(ip netns pids "$namespace")
    [ -n "$pids" ] || break
    kill -KILL $pids
    sleep 0.05
  done
  ip netns delete "$namespace"
done`;

/**
 * Starts a process that removes the namespaces when its standard input closes. That happens however
 * this process ends, SIGKILL included. The function returned has them removed now.
 */
export function hireJanitor(namespaces: readonly string[]): () => Promise<void> {
  const janitor = spawn('sh', ['-c', SWEEP, 'janitor', ...namespaces], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  const finished = once(janitor, 'exit');
  janitor.unref();
  (janitor.stdin as Socket).unref();
  return async () => {
    janitor.ref();
    janitor.stdin.end();
    await finished;
  };
}
