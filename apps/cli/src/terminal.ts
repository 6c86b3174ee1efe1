import { printable } from '@hcomm/plugin-api/internal';

/** Of every `--json` report. Fields may be added within a version. */
const REPORT_VERSION = 1;

/** Text that a terminal only shows. Its line ends and tabs are kept. */
export function printableLines(text: string): string {
  return text.replace(/[^\n\t]+/g, printable);
}

/** Prints a command's `--json` report, on one line. */
export function printJson(report: object): void {
  console.log(printable(JSON.stringify({ version: REPORT_VERSION, ...report })));
}
