// A puppet's process. It runs the functions that arrive on standard input, one per line.
import { createInterface } from 'node:readline';
import { runInThisContext } from 'node:vm';
import { type Order, type Reply, Scope, thrown } from './scope.js';

const scope = new Scope();

async function obey({ id, source, args }: Order): Promise<Reply> {
  try {
    const action = runInThisContext(`(${source})`) as (...args: unknown[]) => unknown;
    const value = await action(scope, ...args);
    return { id, value: ArrayBuffer.isView(value) ? [...(value as Uint8Array)] : value };
  } catch (error) {
    return { id, error: thrown(error) };
  }
}

createInterface({ input: process.stdin }).on('line', (line) => {
  void obey(JSON.parse(line) as Order).then((reply) => console.log(JSON.stringify(reply)));
});
