import { readFile, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { fileError, makeTemporaryFolder } from '@gpu/core/files';
import { notesOnGaps, notesOnMissingHeader } from './gaps.js';
import { includeDirectory, runCompiler } from './host-compiler.js';
import { meterLoops } from './meter-loops.js';
import { matchOwnIntegers, preferOwnFunctions } from './own-names.js';
import { registerKernels } from './register-kernels.js';
import { seal } from './seal.js';
import { functionsAt } from './symbols.js';
import { Tokens } from './tokens.js';

/** How to compile one source. */
export interface CompileOptions {
  /** The file name that the log gives for the source. */
  readonly name: string;
  readonly includeDirs?: readonly string[] | undefined;
  /** More flags for the host compiler, such as `-DTILE=16`. */
  readonly flags?: readonly string[] | undefined;
  /** Instances of kernel templates to build, such as `reduce<float, 128>`. */
  readonly templates?: readonly string[] | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** The outcome of a compilation. */
export interface Compiled {
  /** What `hipModuleLoadDataEx` takes, or `undefined` if the source has an error. */
  readonly image: Uint8Array | undefined;
  /** The compiler's errors and warnings. */
  readonly log: string;
  /** The symbol of each name in `templates`, if there were any. */
  readonly symbols?: Readonly<Record<string, string>>;
}

const LANGUAGE_FLAGS = [
  '-std=c++17',
  '-O2',
  '-fPIC',
  '-fno-exceptions',
  '-fno-rtti',
  '-fno-threadsafe-statics',
  '-fno-strict-aliasing',
  '-fno-math-errno',
  '-fno-stack-protector',
  // Arm has other defaults for these two, and a kernel should give the same results on every host.
  '-fsigned-char',
  '-ffp-contract=off',
  // The loader supplies this function, so that a unit can be made to miscompute.
  '-fno-builtin-fmaf',
  '-Wno-unknown-pragmas',
];

const IMAGE_FLAGS = [
  '-shared',
  '-nostdlib',
  '-pipe',
  '-fno-asynchronous-unwind-tables',
  '-fno-semantic-interposition',
  // A kernel's illegal access must happen as written, and a large frame must not jump the stack's guard.
  '-fno-delete-null-pointer-checks',
  '-fstack-clash-protection',
  // The loader follows relocations from a kernel to the shared variables that it reaches.
  '-ffunction-sections',
  '-fdata-sections',
  '-Wl,--emit-relocs,-Bsymbolic',
];

// Shared memory is found through `__tls_get_addr`, which the loader supplies. Clang calls it unasked on x86-64.
const GCC_FLAGS = {
  x64: ['-mtls-dialect=gnu'],
  arm64: ['-mtls-dialect=trad', '-mno-outline-atomics', '-fno-section-anchors'],
};

/** A `-D` or `-U` flag as a line of source, and any other as nothing. The host's headers may need a reserved name early. */
function asDirective(flag: string): string {
  const [, kind, macro, value = '1'] = /^-([DU])([A-Za-z][^=]*)(?:=(.*))?$/.exec(flag) ?? [];
  return kind === 'D' ? `#define ${macro} ${value}\n\n` : kind ? `#undef ${macro}\n` : '';
}

/** Source that makes the compiler build each instance, and leave a pointer to it. */
function pointersTo(templates: readonly string[]): string {
  const pointer = (name: string, index: number): string =>
    `\n\n#line ${index + 1} "templates"\nauto* __emulator_named_${index} = &${name};\n`;
  return templates.map(pointer).join('');
}

function symbolsOf(templates: readonly string[], image: Uint8Array): Record<string, string> {
  const found = functionsAt(image, /^__emulator_named_/);
  return Object.fromEntries(
    templates.map((name, index) => [name, found.get(`__emulator_named_${index}`) ?? name]),
  );
}

/**
 * Compiles HIP or CUDA source into a module for the emulator, with the host's C++ compiler (`CXX`, else `g++`).
 * An error in the source is in the result. It rejects with `no-compiler`, with `file-unwritable` if `TMPDIR` is
 * missing or full, and on abort.
 */
export async function compileKernels(source: string, options: CompileOptions): Promise<Compiled> {
  const { name, includeDirs = [], flags = [], templates = [], signal } = options;
  const directory = makeTemporaryFolder('gpu-emulator-');
  const write = (file: string, text: string): Promise<void> =>
    writeFile(join(directory, file), text).catch((cause: unknown) => {
      throw fileError('write', directory, cause);
    });
  try {
    // The compiler quotes a faulty line only if it finds a file of the name that it reports.
    const file = /^\w[\w.-]{0,99}$/.test(name) ? name : 'source';
    const label = JSON.stringify(name.replace(/\p{Cc}/gu, '?'));
    const text = source.replace(/^\uFEFF/, '') + pointersTo(templates);
    await write(file, file === name ? text : `#line 1 ${label}\n${text}`);

    const includes = includeDirs.flatMap((path) => ['-I', resolve(path)]);
    // The program's macros come after our headers, where one such as `N` would do harm.
    await write('.macros.h', flags.map(asDirective).join(''));
    const headers = ['emulator/language.h', '.macros.h', 'emulator/assert.h'];
    const remaining = flags.filter((flag) => !asDirective(flag));
    const preprocess = [
      ...LANGUAGE_FLAGS,
      // These go first, so that a header which the program's own -include names sees its macros.
      ...headers.flatMap((header) => ['-include', header]),
      ...remaining,
      ...includes,
      '-isystem',
      includeDirectory(),
      '-E',
      '-x',
      'c++',
      file,
      '-o',
      '.kernels.ii',
    ];
    const first = await runCompiler(preprocess, directory, signal);
    if (!first.succeeded) return { image: undefined, log: first.log + notesOnMissingHeader(first.log) };

    const expanded = await readFile(join(directory, '.kernels.ii'), 'utf8');
    const tokens = new Tokens(expanded);
    matchOwnIntegers(tokens);
    preferOwnFunctions(tokens);
    meterLoops(tokens);
    registerKernels(tokens);
    await write('.kernels.ii', tokens.toString());

    const arch = expanded.includes('__emulator_built_for_arm') ? 'arm64' : 'x64';
    const target = expanded.includes('__emulator_built_by_gcc') ? GCC_FLAGS[arch] : [];
    const build = [
      ...LANGUAGE_FLAGS,
      // Clang warns of flags that only the preprocessor reads.
      ...remaining.filter((flag) => !/^-([DUI].|i(quote|dirafter|system)\/)/.test(flag)),
      ...IMAGE_FLAGS,
      ...target,
      '.kernels.ii',
      '-lgcc',
      '-o',
      '.kernels.so',
    ];
    const second = await runCompiler(build, directory, signal);
    const log = first.log + second.log;
    if (!second.succeeded) return { image: undefined, log: log + notesOnGaps(tokens, log) };
    const image = seal(await readFile(join(directory, '.kernels.so')));
    return templates.length > 0 ? { image, log, symbols: symbolsOf(templates, image) } : { image, log };
  } finally {
    await rm(directory, { recursive: true, force: true, maxRetries: 3 });
  }
}
