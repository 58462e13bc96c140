/** The process in which hiprtc or NVRTC compiles one source. */
import { addon } from '../addon.js';
import { Caller, cString, fromCString } from '../driver/caller.js';
import { compilerCalls } from '../driver/calls.js';
import { Library } from '../driver/library.js';
import { GpuError, messageOf } from '../errors.js';
import type { Compiled } from './compiler.js';
import type { RtcReply, RtcRequest } from './rtc.js';

function compile({ api, library, source, name, flags, wantsPtx }: RtcRequest): Compiled {
  const nameOf = (status: number): string => addon().readString(rtc.call('statusName', status)[0]);
  const rtc: Caller<typeof compilerCalls> = new Caller(
    new Library(compilerCalls, api, library),
    (call, status) => new GpuError('compile-failed', `${call} failed with ${nameOf(status)}`),
  );
  const none = new Uint8Array(8);
  const [program] = rtc.call('create', source, name, 0, none, none);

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
  if (status !== 0) return { image: undefined, log: log || nameOf(status) };
  return { image: wantsPtx ? fetch('ptx').slice(0, -1) : fetch('binary'), log };
}

process.once('message', (request: RtcRequest) => {
  let reply: RtcReply;
  try {
    addon().endWithParent();
    reply = compile(request);
  } catch (error) {
    reply = { unusable: messageOf(error) };
  }
  process.send!(reply, () => process.disconnect());
});
