import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { checkOutput, writeOutput } from '../output-file.js';
import type { Page } from './model.js';

/** The build puts these beside the command's own code. */
const asset = (name: string): string =>
  readFileSync(new URL(`page/${name}`, import.meta.url), 'utf8');

const asText = (text: string): string => text.replace(/[<>&]/g, (c) => `&#${c.charCodeAt(0)};`);

/** One file with its data, script and style. Its policy allows no request and no other script. */
export function writePage(path: string, page: Page): void {
  checkOutput(path, /\.json$/i);
  const script = asset('page.js');
  const hash = createHash('sha256').update(script).digest('base64');
  const policy = `default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'`;
  const data = JSON.stringify({ version: 1, ...page }).replaceAll('<', '\\u003c');
  writeOutput(path, [
    `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>hccl ${page.command}: ${asText(page.title)}</title>
<style>${asset('page.css')}</style>
</head>
<body>
<main><noscript>This page draws itself with JavaScript.</noscript></main>
<footer><details><summary>Drawn with Observable Plot and D3: licences</summary>
<pre>${asText(asset('licences.txt'))}</pre></details></footer>
<script type="application/json" id="data">${data}</script>
<script>${script}</script>
</body>
</html>
`,
  ]);
}
