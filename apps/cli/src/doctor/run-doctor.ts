import { printableLines, printJson } from '../terminal.js';
import { checkHost } from './check-host.js';
import { checkJobs } from './check-jobs.js';
import { checkVariables } from './check-variables.js';
import type { Finding } from './finding.js';

const failed = (findings: readonly Finding[]): Finding[] =>
  findings.filter(({ status }) => status === 'error');

export async function runDoctor(json: boolean): Promise<void> {
  const findings = [...(await checkHost()), ...(await checkVariables())];
  // A job would only repeat the first of these errors.
  if (failed(findings).length === 0) findings.push(...(await checkJobs()));
  const errors = failed(findings);

  if (json) {
    printJson({ ok: errors.length === 0, findings });
  } else {
    const width = Math.max(...findings.map(({ check }) => check.length));
    for (const { check, status, detail } of findings) {
      console.log(printableLines(`${status.padEnd(7)}  ${check.padEnd(width)}  ${detail}`));
    }
  }
  if (errors.length > 0) {
    throw new Error(`These checks failed: ${errors.map(({ check }) => check).join(', ')}.`);
  }
}
