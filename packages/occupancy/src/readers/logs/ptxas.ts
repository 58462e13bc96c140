import { groupBy } from '@gpu/core';
import { withoutReservedShared } from '../nvidia/reserved-shared.js';
import type { LogContext, LoggedKernel } from './log-context.js';

const ENTRY = /Compiling entry function '([^']+)' for '((sm_\d+)[af]?)'/;
const PROPERTIES = /Function properties for '?([\w$.]+)(':)?/;
const FRAME = /\b(\d{1,10}) bytes stack frame, (\d+) bytes spill stores, (\d+) bytes spill loads/;
const USAGE = /\b([Uu])sed (\d+) registers?\b(.*)/;
const LINK_TARGET = /\(target: ((sm_\d+)[af]?)\)/;
/** After the registers come items such as `used 1 barriers`, `8+16 bytes smem` and `2 textures`. */
const ITEM = /, (?:used )?(\d+)(?:\+(\d+))? (?:bytes )?(cumulative stack size|[a-z]+(?:\[\d+\])?)/g;
/** The end of a line that a narrow console wrapped in the middle of its items. */
const CUT_ITEM = /,( (u|us|use|used( \d+( [a-z]{1,7})?)?|[\d+]+( b(y(t(es?)?)?)?( s(me?)?)?)?))?$/;

interface Entry {
  name: string;
  arch: string;
  target: string;
  line: number;
  stated: Record<string, number>;
  /** Entries that both began and ended while this one was open. */
  inner: Entry[];
  /** The spill stores of the functions that were compiled with it. */
  calleeSpillBytes?: number;
}

function usageFields(registers: string, items: string): Record<string, number> {
  const stated: Record<string, number> = { registers: Number(registers) };
  for (const [, first, second = 0, name = ''] of items.matchAll(ITEM))
    stated[name] = Number(first) + Number(second);
  return stated;
}

function describe(
  { name, arch, target, stated, calleeSpillBytes = 0 }: Entry,
  linked: boolean,
): LoggedKernel {
  const { registers = 0, smem = 0, lmem = 0, barriers, stack, 'spill stores': ownSpillBytes } = stated;
  const spillBytes = ownSpillBytes === undefined ? undefined : ownSpillBytes + calleeSpillBytes;
  const stackBytes = stack ?? stated['cumulative stack size'] ?? stated['stack frame'] ?? 0;
  return {
    name,
    arch,
    target,
    registers,
    // From sm_100, nvlink leaves the reserved kilobyte out of what it prints, though not out of the cubin.
    staticShared: linked && arch === 'sm_90' ? withoutReservedShared(90, smem) : smem,
    ...(barriers !== undefined && { barriers }),
    scratchBytes: stackBytes + lmem,
    ...(spillBytes !== undefined && { spills: spillBytes > 0, spillBytes }),
    stated,
  };
}

/**
 * Reads what `ptxas -v` and `nvlink -v` print. The line with the registers does not name its kernel, so where
 * parallel jobs mixed their lines, those kernels are left out rather than given each other's numbers.
 */
export class PtxasLog {
  private readonly open: Entry[] = [];
  private readonly compiled: Entry[] = [];
  private readonly linked: Entry[] = [];
  /** The function whose stack frame comes next. */
  private subject?: string;
  /** Kernels that the linker has named, and how many of their lines of resources have come. */
  private linking: { name: string; line: number }[] = [];
  private linkLines = 0;

  constructor(private readonly context: LogContext) {}

  readLine(text: string, line: number): void {
    let match: RegExpExecArray | null;
    if ((match = ENTRY.exec(text))) {
      const [, name = '', target = '', arch = ''] = match;
      this.open.push({ name, arch, target, line, stated: {}, inner: [] });
    } else if ((match = PROPERTIES.exec(text))) {
      const [, name = '', byLinker] = match;
      if (byLinker) this.linking.push({ name, line });
      else this.subject = name;
    } else if ((match = FRAME.exec(text))) {
      const [frame = 0, stores = 0, loads = 0] = match.slice(1).map(Number);
      const entry = this.open.at(-1);
      if (entry && entry.name === this.subject) {
        entry.stated = { 'stack frame': frame, 'spill stores': stores, 'spill loads': loads };
      } else if (!entry && frame === 0) {
        // A function that is not inlined follows its kernel, and spills into that kernel's frame.
        const caller = this.compiled.at(-1);
        if (caller?.stated['stack frame']) caller.calleeSpillBytes = (caller.calleeSpillBytes ?? 0) + stores;
      }
    } else if ((match = USAGE.exec(text))) {
      const [, initial, registers = '', items = ''] = match;
      const stated = CUT_ITEM.test(items.trimEnd()) ? undefined : usageFields(registers, items);
      if (initial === 'U') this.endEntry(stated);
      else if (text.includes('nvlink')) this.addLinked(stated, text);
    }
  }

  kernels(): LoggedKernel[] {
    for (const unfinished of this.open) {
      this.context.skip(unfinished, 'the log has no register count for it');
      for (const entry of unfinished.inner) this.compiled.push(entry);
    }
    for (const unfinished of this.linking)
      this.context.skip(unfinished, "the linker's figures for it are incomplete");
    const kernels = this.compiled.sort((a, b) => a.line - b.line).map((entry) => describe(entry, false));
    const byName = groupBy(kernels, ({ name }) => name);
    for (const entry of this.linked) this.applyLink(entry, byName.get(entry.name) ?? [], kernels);
    return kernels;
  }

  private endEntry(usage: Record<string, number> | undefined): void {
    const entry = this.open.pop();
    if (!entry) return;
    if (entry.inner.length > 0) {
      for (const mixed of [entry, ...entry.inner]) this.context.skipMixed(mixed);
    } else if (!usage) this.context.skip(entry, 'its line of resources is cut short');
    else {
      Object.assign(entry.stated, usage);
      (this.open.at(-1)?.inner ?? this.compiled).push(entry);
    }
  }

  private addLinked(stated: Record<string, number> | undefined, text: string): void {
    const named = this.linking;
    const [subject] = named;
    if (!subject || ++this.linkLines < named.length) return;
    this.linking = [];
    this.linkLines = 0;
    if (named.length > 1) return named.forEach((mixed) => this.context.skipMixed(mixed));
    if (!stated) return this.context.skip(subject, 'its line of resources is cut short');
    const [, target = '', arch = ''] = LINK_TARGET.exec(text) ?? [];
    this.linked.push({ ...subject, arch, target, stated, inner: [] });
  }

  /** The linker's figures count the functions that a kernel calls, so they replace the compiler's. */
  private applyLink(entry: Entry, compiled: LoggedKernel[], kernels: LoggedKernel[]): void {
    // The linker names the target only when it links for several.
    const targets = new Set(compiled.map(({ target }) => target));
    const implied = (targets.size === 1 && compiled[0]) || this.context.target('sm_', entry.line);
    const { arch, target } = entry.target ? entry : implied;
    const linked = describe({ ...entry, arch, target }, true);
    const earlier = compiled.filter((kernel) => kernel.target === target);
    for (const kernel of earlier)
      Object.assign(kernel, linked, { stated: { ...kernel.stated, ...linked.stated } });
    if (earlier.length === 0) kernels.push(linked);
  }
}
