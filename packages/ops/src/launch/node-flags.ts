// The options of a `node` command line that ranks must not all have alike, or must not lose.
import { basename } from 'node:path';
import type { Environment } from './environment.js';

const INSPECTOR_PORT = 9229;
const INSPECT =
  /^(--inspect(?:-brk|-wait|-port)?|--debug-port)(?:=(.*?)(?:(?<=^[^=]*=|:)(\d+))?)?$/;
const PRELOADS = /^(-r|--require|--import|--loader|--experimental-loader|-C|--conditions)(=|$)/;
const TAKES_VALUE =
  /^(-e|--eval|-p|--print|--input-type|--env-file|--title|--inspect-port|--debug-port)$/;

/** The options that `words` start with, each with its value if that is a word of its own. */
function leadingFlags(words: readonly string[]): string[][] {
  const flags: string[][] = [];
  for (let at = 0; /^-(?!-?$)/.test(words[at] ?? ''); at += flags.at(-1)!.length) {
    const hasValue = TAKES_VALUE.test(words[at]) || PRELOADS.exec(words[at])?.[2] === '';
    flags.push(words.slice(at, at + (hasValue ? 2 : 1)));
  }
  return flags;
}

/** Those of this thread's options that change how modules load. A Worker refuses many others. */
export function preloadFlags(): string[] {
  return leadingFlags(process.execArgv).flatMap((flag) => (PRELOADS.test(flag[0]) ? flag : []));
}

/** Moves the inspector's port up by `offset`. Port 0 stays, since it is any free one. */
function movePort(flags: readonly string[], offset: number, usual: number): [string[], number] {
  const given = flags.map((flag) => INSPECT.exec(flag)?.[3]).findLast((port) => port !== undefined);
  const base = Number(given ?? usual);
  const moved = flags.map((flag) => {
    const [, name, host = ''] = INSPECT.exec(flag) ?? [];
    return name ? `${name}=${host.replace(/([^:])$/, '$1:')}${base && base + offset}` : flag;
  });
  return [moved, base];
}

/** Gives the rank with this `index` on its host an inspector port of its own, as `node:cluster` does. */
export function withOwnInspector(
  [file, ...args]: readonly string[],
  env: Environment,
  index: number,
): [commandLine: string[], env: Environment] {
  const inherited = env.NODE_OPTIONS?.replace(/(--inspect-port) +/, '$1=').split(' ') ?? [];
  // NODE_OPTIONS also applies to the launcher, which then has the first port.
  const holdsPort = process.env.NODE_OPTIONS?.split(' ').some((flag) => INSPECT.test(flag));
  const offset = index + Number(holdsPort ?? false);
  const [options, port] = movePort(inherited, offset, INSPECTOR_PORT);
  const flags = /^node(js|\.exe)?$/.test(basename(file)) ? leadingFlags(args) : [];
  const words = flags.flatMap((flag) => (INSPECT.test(flag[0]) ? flag.join('=') : flag));
  return [
    [file, ...movePort(words, offset, port)[0], ...args.slice(flags.flat().length)],
    inherited.length > 0 ? { ...env, NODE_OPTIONS: options.join(' ') } : env,
  ];
}
