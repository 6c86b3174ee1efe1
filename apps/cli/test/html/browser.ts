import { installDebian } from '@hccl/test-cluster';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';

const CHROMIUM = process.env.CHROMIUM ?? '/usr/bin/chromium';

const OFFLINE = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

/** Debian's Chromium, with a profile of its own and no network, for one file's tests. */
export function useBrowser(): () => Browser {
  let browser: Browser;
  beforeAll(async () => {
    await installDebian(['chromium', 'fonts-dejavu-core'], [CHROMIUM]);
    browser = await chromium.launch({ executablePath: CHROMIUM, args: OFFLINE });
  });
  afterAll(() => browser?.close());
  return () => browser;
}
