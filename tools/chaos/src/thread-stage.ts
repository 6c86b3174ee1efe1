import type { Readable, Writable } from 'node:stream';
import { Worker } from 'node:worker_threads';
import type { Outcome } from '@hccl/test-cluster';

/** What a puppet runs in. */
export interface Stage {
  readonly child: {
    readonly pid?: number;
    readonly stdin: Writable;
    readonly stdout: Readable;
    readonly stderr: Readable;
    kill(signal: NodeJS.Signals): unknown;
  };
  readonly done: Promise<Outcome>;
}

/** A worker thread of this process. Any signal terminates it. */
export function threadStage(script: string): Stage {
  const { HOME } = process.env;
  const worker = new Worker(script, {
    env: { HOME },
    execArgv: [],
    stdin: true,
    stdout: true,
    stderr: true,
  });
  let stderr = '';
  worker.stderr.setEncoding('utf8').on('data', (text: string) => (stderr += text));
  worker.on('error', (error) => (stderr += error.stack));
  return {
    child: {
      pid: process.pid,
      stdin: worker.stdin!,
      stdout: worker.stdout,
      stderr: worker.stderr,
      kill: () => worker.terminate(),
    },
    done: new Promise((resolve) =>
      worker.on('exit', (code) => resolve({ code, signal: null, stdout: '', stderr })),
    ),
  };
}
