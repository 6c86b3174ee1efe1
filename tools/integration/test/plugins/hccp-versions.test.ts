import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { createRootInfo, init } from '@hccl/ops';
import { expect, onTestFinished, test } from 'vitest';

const PREFIX = 'hccl-root-1:';

test('a rank of another HCCP version is told both versions and the remedy', async () => {
  const rootInfo = await createRootInfo({ address: '127.0.0.1' });
  const meeting = JSON.parse(Buffer.from(rootInfo.slice(PREFIX.length), 'base64url').toString());
  // The relay makes each side see the other as version 2.
  const relay = createServer((near) => {
    const far = connect(meeting.port, '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from
        .setEncoding('latin1')
        .on('error', () => to.destroy())
        .on('end', () => to.end());
      from.on('data', (text) => to.write(text.replace('"hccp":4', '"hccp":2'), 'latin1'));
    }
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void relay.close());

  const relayed = JSON.stringify({ ...meeting, port: relay.address().port });
  const joining = init({
    rank: 1,
    size: 2,
    rootInfo: PREFIX + Buffer.from(relayed).toString('base64url'),
  });
  await expect(joining).rejects.toThrow(
    /HCCP version 2 and this rank version 4; install the same release/,
  );
});
