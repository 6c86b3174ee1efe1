import { printable } from '../printable.js';

const REPORT_VERSION = 1;

export function printJson(report: object): void {
  console.log(printable(JSON.stringify({ version: REPORT_VERSION, ...report })));
}
