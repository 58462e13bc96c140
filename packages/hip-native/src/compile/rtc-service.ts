/** What the process of hiprtc or NVRTC does. */
import { GpuError } from '@gpu/core';
import type { Compiled } from '@gpu/emulator';
import { addon, unboundContext } from '../addon.js';
import { Caller, cString, fromCString } from '../driver/caller.js';
import { COMPILER_CALLS } from '../driver/calls.js';
import { Library, type Api } from '../driver/library.js';

type Rtc = Caller<typeof COMPILER_CALLS>;

interface Request {
  readonly source: string;
  readonly name: string;
  readonly flags: readonly string[];
  readonly templates: readonly string[];
  readonly wantsPtx: boolean;
}

function nameOf(rtc: Rtc, status: number): string {
  return addon().readString(rtc.call('statusName', status)[0]);
}

function open(api: Api, library: string): Rtc {
  const rtc: Rtc = new Caller(
    new Library(COMPILER_CALLS, api, library),
    (call, status) => new GpuError('compile-failed', `${call} failed with ${nameOf(rtc, status)}`),
    unboundContext(),
  );
  return rtc;
}

export function compile(api: Api, library: string, request: Request): Compiled {
  const { source, name, flags, templates, wantsPtx } = request;
  const rtc = open(api, library);
  const none = new Uint8Array(8);
  const [program] = rtc.call('create', source, name, 0, none, none);
  using _program = {
    [Symbol.dispose]: () => rtc.call('destroy', new Uint8Array(BigUint64Array.of(BigInt(program)).buffer)),
  };
  for (const template of templates) rtc.call('addName', program, template);

  // An array of pointers, and after it the strings that they point at.
  const strings = flags.map(cString);
  const block = Buffer.concat([new Uint8Array(8 * strings.length), ...strings]);
  let next = addon().addressOf(block) + 8 * strings.length;
  strings.forEach((string, index) => {
    block.writeBigUInt64LE(BigInt(next), 8 * index);
    next += string.length;
  });
  const status = rtc.status('compile', program, strings.length, block);

  const fetch = (what: 'log' | 'binary' | 'ptx'): Uint8Array => {
    const bytes = new Uint8Array(rtc.call(`${what}Size`, program)[0]);
    if (bytes.length > 0) rtc.call(what, program, bytes);
    return bytes;
  };
  const log = fromCString(fetch('log'));
  if (status !== 0) return { image: undefined, log: log || nameOf(rtc, status) };
  const symbolOf = (template: string): string => addon().readString(rtc.call('symbol', program, template)[0]);
  const symbols = Object.fromEntries(templates.map((template) => [template, symbolOf(template)]));
  return { image: wantsPtx ? fetch('ptx').slice(0, -1) : fetch('binary'), log, symbols };
}

/** The oldest architecture that an NVRTC compiles for, such as 75. */
export function oldestArch(library: string): number {
  const rtc = open('cuda', library);
  const archs = new Int32Array(rtc.call('archCount')[0]);
  rtc.call('archs', new Uint8Array(archs.buffer));
  return Math.min(...archs);
}
