import * as today from '@gpu/emulator';
import type { Compiled, CompileOptions } from '@gpu/emulator';
import type { LostEvents, LostOptions, None, Paths, Widened } from './promises.js';

export const use_checkSettings: (env?: Readonly<Record<string, string | undefined>>) => string | undefined = today.checkSettings;
type Options_checkSettings = None<LostOptions<(env?: Readonly<Record<string, string | undefined>>) => string | undefined, typeof today.checkSettings>>;

type FieldsCompiled = None<Exclude<Paths<ReleasedCompiled>, Paths<Compiled>>>;
interface ReleasedCompiled {
    readonly image: Uint8Array | undefined;
    readonly log: string;
}
export const readCompiled = (value: Compiled): ReleasedCompiled | Widened<ReleasedCompiled> => value;

export const use_compileKernels: (source: string, options: CompileOptions) => Promise<Compiled> = today.compileKernels;
type Options_compileKernels = None<LostOptions<(source: string, options: CompileOptions) => Promise<Compiled>, typeof today.compileKernels>>;

type FieldsCompileOptions = None<Exclude<Paths<ReleasedCompileOptions>, Paths<CompileOptions>>>;
interface ReleasedCompileOptions {
    readonly flags?: readonly string[] | undefined;
    readonly includeDirs?: readonly string[] | undefined;
    readonly name: string;
    readonly signal?: AbortSignal | undefined;
}
export const makeCompileOptions = (value: ReleasedCompileOptions): CompileOptions => value;
export const readCompileOptions = (value: CompileOptions): ReleasedCompileOptions | Widened<ReleasedCompileOptions> => value;

export const use_compilerIdentity: () => string = today.compilerIdentity;
type Options_compilerIdentity = None<LostOptions<() => string, typeof today.compilerIdentity>>;

export const use_emulatorArch: Widened<"emu1"> = today.emulatorArch;
declare const emulatorArch = "emu1";

export const use_faults: Widened<{
    readonly 'overreport-occupancy': "the runtime claims one block more per unit than fits";
    readonly 'overreport-clusters': "the runtime claims one cluster more than fits";
    readonly 'accept-bad-cluster': "a query with an invalid cluster size succeeds";
    readonly 'share-held-units': "the dispatcher ignores shared memory";
    readonly 'accept-oversized-grid': "a cooperative grid over capacity is accepted";
    readonly 'serialize-streams': "an ordinary kernel waits for cooperative ones";
    readonly 'concurrent-cooperative': "cooperative launches overlap while they fit, as on NVIDIA";
    readonly 'single-queue': "all streams share one hardware queue";
    readonly 'ignore-priority': "the dispatcher ignores the priority of streams";
    readonly 'wrong-rank': "one thread gets a wrong rank in the grid";
    readonly 'leaky-barrier': "the grid barrier lets a block through early";
    readonly 'stale-barrier': "plain writes made before the grid barrier are not yet visible after it";
    readonly 'lost-write': "one page of managed memory loses what kernels write to it";
    readonly 'swap-pages': "two pages of managed memory change places";
    readonly 'lost-mapped-write': "one page of pinned memory loses what kernels write to it";
    readonly 'swap-mapped-pages': "two pages of pinned memory that a kernel uses change places";
    readonly 'lost-copy': "a copy to the host leaves out one page";
    readonly 'swap-copy': "a copy to the host swaps two pages";
    readonly 'managed-stays-on-host': "managed memory never moves to the device";
    readonly 'fail-allocation': "every allocation of 1 MiB or more fails";
    readonly 'no-managed-memory': "the device has no managed memory";
    readonly 'no-cooperative-launch': "the device has no cooperative launch";
    readonly 'no-clusters': "the device has no clusters";
    readonly hang: "a kernel never ends";
    readonly crash: "the process dies of SIGSEGV at its first launch";
}> = today.faults;
declare const faults: {
    readonly 'overreport-occupancy': "the runtime claims one block more per unit than fits";
    readonly 'overreport-clusters': "the runtime claims one cluster more than fits";
    readonly 'accept-bad-cluster': "a query with an invalid cluster size succeeds";
    readonly 'share-held-units': "the dispatcher ignores shared memory";
    readonly 'accept-oversized-grid': "a cooperative grid over capacity is accepted";
    readonly 'serialize-streams': "an ordinary kernel waits for cooperative ones";
    readonly 'concurrent-cooperative': "cooperative launches overlap while they fit, as on NVIDIA";
    readonly 'single-queue': "all streams share one hardware queue";
    readonly 'ignore-priority': "the dispatcher ignores the priority of streams";
    readonly 'wrong-rank': "one thread gets a wrong rank in the grid";
    readonly 'leaky-barrier': "the grid barrier lets a block through early";
    readonly 'stale-barrier': "plain writes made before the grid barrier are not yet visible after it";
    readonly 'lost-write': "one page of managed memory loses what kernels write to it";
    readonly 'swap-pages': "two pages of managed memory change places";
    readonly 'lost-mapped-write': "one page of pinned memory loses what kernels write to it";
    readonly 'swap-mapped-pages': "two pages of pinned memory that a kernel uses change places";
    readonly 'lost-copy': "a copy to the host leaves out one page";
    readonly 'swap-copy': "a copy to the host swaps two pages";
    readonly 'managed-stays-on-host': "managed memory never moves to the device";
    readonly 'fail-allocation': "every allocation of 1 MiB or more fails";
    readonly 'no-managed-memory': "the device has no managed memory";
    readonly 'no-cooperative-launch': "the device has no cooperative launch";
    readonly 'no-clusters': "the device has no clusters";
    readonly hang: "a kernel never ends";
    readonly crash: "the process dies of SIGSEGV at its first launch";
};

export const use_libraryPath: () => string = today.libraryPath;
type Options_libraryPath = None<LostOptions<() => string, typeof today.libraryPath>>;
