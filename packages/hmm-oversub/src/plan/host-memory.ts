import { freemem } from 'node:os';
import { dirname, join } from 'node:path';
import { readSystemFile } from '@gpu/core/files';
import { GiB } from '../sizes.js';

/** An amount of host memory that must not be passed, and what sets it. */
export interface HostLimit {
  readonly bytes: number;
  readonly source: string;
}

/** The number that follows `name` at the start of a line. */
export function field(text: string, name: string): number | undefined {
  const digits = new RegExp(`^${name}:?\\s+(\\d+)`, 'm').exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}

const CGROUP_VERSIONS = [
  {
    membership: /^0::(.*)$/m,
    mount: /^\S+ \S+ \S+ (\S+) (\S+) .* - cgroup2 /m,
    // Past memory.high a process is throttled until it gives memory back, which pinned pages never are.
    limits: ['memory.max', 'memory.high'],
    usage: 'memory.current',
    cache: ['active_file', 'inactive_file'],
  },
  {
    membership: /^\d+:(?:[^:]*,)?memory(?:,[^:]*)?:(.*)$/m,
    mount: /^\S+ \S+ \S+ (\S+) (\S+) .* - cgroup \S+ \S*\bmemory\b/m,
    limits: ['memory.limit_in_bytes'],
    usage: 'memory.usage_in_bytes',
    cache: ['total_active_file', 'total_inactive_file'],
  },
] as const;

/** What is left under each limit of this process's cgroup and those above it. The page cache gives way. */
function* cgroupLimits(root: string): Generator<HostLimit> {
  const read = (...path: string[]): string => readSystemFile(join(root, ...path));
  for (const { membership, mount, limits, usage, cache } of CGROUP_VERSIONS) {
    const [, own] = membership.exec(read('proc/self/cgroup')) ?? [];
    const [, mounted, top] = mount.exec(read('proc/self/mountinfo')) ?? [];
    if (own === undefined || mounted === undefined || top === undefined) continue;
    // In a container the mount shows only a part of the tree.
    const below = own.startsWith(mounted) ? own.slice(mounted.length) : '';
    for (let path = join('/', below); ; path = dirname(path)) {
      const statistics = read(top, path, 'memory.stat');
      const cached = cache.reduce((sum, name) => sum + (field(statistics, name) ?? 0), 0);
      const used = Math.max(0, Number(read(top, path, usage)) - cached);
      for (const name of limits) {
        const limit = Number.parseInt(read(top, path, name));
        if (Number.isSafeInteger(limit)) {
          yield { bytes: Math.max(0, limit - used), source: `the cgroup's ${join(top, path, name)}` };
        }
      }
      if (path === '/') break;
    }
  }
}

export function tightest(limits: readonly HostLimit[]): HostLimit {
  return limits.reduce((least, limit) => (limit.bytes < least.bytes ? limit : least));
}

/** The host memory that this process could take now. Swap is left out, since pinned pages cannot use it. */
export function availableHostMemory(root = '/'): HostLimit {
  const kibibytes = field(readSystemFile(join(root, 'proc/meminfo')), 'MemAvailable');
  const system = { bytes: kibibytes === undefined ? freemem() : kibibytes * 1024, source: 'MemAvailable' };
  return tightest([system, ...cgroupLimits(root)]);
}

/** What a run may take of the memory that is available. The rest is for page tables and other programs. */
export function spendable(availableBytes: number): number {
  return Math.floor(availableBytes - Math.min(availableBytes / 10, 8 * GiB));
}
