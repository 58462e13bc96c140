/** What a GPU's compiler has and the emulator lacks. The host's compiler would only call such a name undeclared. */
import type { Tokens } from './tokens.js';

const GAPS: readonly (readonly [names: RegExp, what: string])[] = [
  [/^(asm|__asm|__asm__)$/, 'inline PTX and GCN assembly'],
  [/^(tex|surf)([123]D|Cubemap)|^(cuda|hip)(Texture|Surface)Object_t$/, 'textures and surfaces'],
  [/^(wmma|rocwmma|__\w*mma_\w+)$/, 'matrix units'],
  [/^__(builtin_amdgcn|ockl|ocml)_/, "AMD's built-ins"],
  [/^__v(i?abs|i?add|avg|cmp|hadd|i?b?max|i?b?min|neg|sad|set|sub)\w*$/, 'the SIMD video intrinsics'],
  [/^__(cvta_|is(Global|Shared|Constant|Local|GridConstant|CtaShared)$)/, 'address spaces'],
  [
    /^(__cluster\w+|__isClusterShared|this_cluster|cluster_group)$/,
    "a cluster's barrier, ranks and shared memory",
  ],
  [/^__barrier_sync|^__mbarrier_/, 'named barriers'],
  [/^__pipeline_|^memcpy_async$/, 'asynchronous copies'],
  [/^(coalesced_(threads|group)|(labeled|binary)_partition)$/, 'groups of the active lanes'],
  [/^block_tile_memory$/, 'tiles of more than a wave'],
  [/^(in|ex)clusive_scan$/, 'scans over a group'],
  [/^cyl_bessel_i[01]f?$/, 'the modified Bessel functions'],
  [/^__(pm[0-3]|prof_trigger|brkpt)$/, "the profiler's and the debugger's hooks"],
  [/^__nv_(fp[468]|atomic)|^__f(add|mul|fma)2_r/, "NVIDIA's newest types and intrinsics"],
  [/^cuda(Malloc|Free|Launch|Stream|Event|Mem|Device|Get)/, 'the device runtime'],
];

/** Lines for the log of a failed compilation, one for each gap that it ran into. */
export function notesOnGaps(tokens: Tokens, log: string): string {
  const used = [...new Set(tokens.list.filter(({ system }) => !system).map(({ text }) => text))];
  const complaints = new Set(
    log
      .match(/(?<=error: ).*/g)
      ?.join(' ')
      .match(/\w+/g),
  );
  // The assembler does not name the keyword that brought it an instruction.
  const badAssembly = /Assembler messages|<inline asm>|error: .*constraint/.test(log);
  const blamed = used.filter((name) => complaints.has(name) || (badAssembly && /^_*asm/.test(name)));
  return GAPS.map(([pattern, what]) => {
    const names = blamed.filter((name) => pattern.test(name));
    return names.length > 0 ? `note: the emulator lacks ${what}: ${names.join(', ')}\n` : '';
  }).join('');
}

const VENDOR_HEADER =
  /error: '?((?:cuda|cub\/|thrust\/|curand|cuComplex|mma\.h|hip\/|roc|cooperative_groups\/)[\w./]*)/;

/** The same for a source that could not be preprocessed. */
export function notesOnMissingHeader(log: string): string {
  const [, header] = VENDOR_HEADER.exec(log) ?? [];
  return header ? `note: the emulator lacks the vendor's header <${header}>\n` : '';
}
