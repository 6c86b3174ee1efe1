// A semantic search service: finds words by what they mean, and replaces ranks that die.
//
//   npx hccl run -n 3 --max-restarts 100 apps/examples/src/search/serve.ts [--port 8080] [--entries 2000]
//   curl 'http://127.0.0.1:8080/search?q=a+large+boat&k=3'
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { type Communicator, HcclError, init } from '@hccl/ops';
import { type Entry, loadCorpus } from './corpus.js';
import { Engine } from './engine.js';
import { work } from './worker.js';

const LONGEST_QUERY = 500;
const ADMIT_EVERY_MS = 250;

const { values } = parseArgs({
  options: {
    port: { type: 'string', default: '8080' },
    entries: { type: 'string', default: '2000' },
  },
});
if (!/^[1-9]\d*$/.test(values.entries))
  throw new Error('--entries must be a whole number above 0.');
const engine = new Engine();
let serving: Promise<void> | undefined;

let comm = await init();
console.log(`rank ${comm.rank} has pid ${process.pid}`);
for (;;) {
  if (comm.rank === 0) {
    console.log(`working on ${comm.size} ranks`);
    engine.use(comm);
    serving ??= serve();
  }
  work(comm).catch((error: unknown) => {
    if (!(error instanceof HcclError)) throw error;
  });
  const next = await successorOf(comm);
  await comm.destroy();
  comm = next;
}

/** The communicator with ranks that wait to join, or without those that have died. */
async function successorOf(comm: Communicator): Promise<Communicator> {
  try {
    for (;;) {
      const grown = await comm.grow();
      if (grown) return grown;
      await sleep(ADMIT_EVERY_MS, undefined, { signal: comm.signal });
    }
  } catch (error) {
    if (!comm.signal.aborted) throw error;
    return comm.shrink();
  }
}

async function serve(): Promise<void> {
  const corpus = loadCorpus(Number(values.entries));
  await engine.index(corpus.map(({ definition }) => definition));
  const server = createServer(({ url = '' }, response) => {
    answer(corpus, url, response).catch((error: Error) =>
      reply(response, 500, { error: error.message }),
    );
  });
  server.listen(Number(values.port), '127.0.0.1', () => {
    const { port } = server.address() as AddressInfo;
    console.log(`${corpus.length} entries at http://127.0.0.1:${port}/search?q=`);
  });
}

async function answer(
  corpus: readonly Entry[],
  url: string,
  response: ServerResponse,
): Promise<void> {
  const { pathname, searchParams } = new URL(url, 'http://host');
  const [text, count] = [searchParams.get('q') ?? '', Number(searchParams.get('k') ?? 5)];
  if (pathname !== '/search') return reply(response, 404, { error: 'Try /search?q=TEXT&k=5.' });
  if (text === '' || text.length > LONGEST_QUERY || !Number.isInteger(count) || count < 1) {
    return reply(response, 400, {
      error: `q needs 1 to ${LONGEST_QUERY} characters, and k a count.`,
    });
  }
  const cancelled = new AbortController();
  response.on('close', () => response.writableEnded || cancelled.abort());
  const matches = await engine.search(text, count, cancelled.signal);
  reply(
    response,
    200,
    matches.map(({ id, score }) => ({ ...corpus[id], score })),
  );
}

function reply(response: ServerResponse, status: number, body: unknown): void {
  response
    .writeHead(status, { 'content-type': 'application/json' })
    .end(`${JSON.stringify(body)}\n`);
}
