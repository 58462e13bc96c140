import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { availableHostMemory } from '../src/plan/host-memory.js';

function availableWith(files: Record<string, string>) {
  const root = mkdtempSync(join(tmpdir(), 'host-memory-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  for (const [path, text] of Object.entries({
    'proc/meminfo': 'MemFree: 1 kB\nMemAvailable:   1000 kB\n',
    ...files,
  })) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  return availableHostMemory(root);
}

const version2 = {
  'proc/self/cgroup': '0::/slurm/job/step\n',
  'proc/self/mountinfo': '35 24 0:30 / /sys/fs/cgroup rw,nosuid shared:9 - cgroup2 cgroup2 rw\n',
  'sys/fs/cgroup/slurm/job/step/memory.max': 'max\n',
  'sys/fs/cgroup/slurm/job/step/memory.current': '1000\n',
};

it('takes what the system has where no cgroup sets a limit', () => {
  expect(availableWith(version2)).toEqual({ bytes: 1_024_000, source: 'MemAvailable' });
});

it.each(['memory.max', 'memory.high'])(
  "respects a parent cgroup's %s, and counts its page cache as free",
  (name) => {
    const available = availableWith({
      ...version2,
      [`sys/fs/cgroup/slurm/job/${name}`]: '500000\n',
      'sys/fs/cgroup/slurm/job/memory.current': '300000\n',
      'sys/fs/cgroup/slurm/job/memory.stat': 'anon 200000\ninactive_file 70000\nactive_file 30000\n',
    });
    expect(available).toEqual({ bytes: 300_000, source: `the cgroup's /sys/fs/cgroup/slurm/job/${name}` });
  },
);

it("respects a container's limit under cgroup v1, where the mount is the container's own group", () => {
  const container = {
    'proc/self/cgroup': '5:cpu,cpuacct:/docker/abc\n4:memory:/docker/abc\n',
    'proc/self/mountinfo':
      '40 30 0:35 /docker/abc /sys/fs/cgroup/memory ro master:15 - cgroup cgroup rw,memory\n',
    'sys/fs/cgroup/memory/memory.usage_in_bytes': '150000\n',
    'sys/fs/cgroup/memory/memory.stat': 'inactive_file 1\ntotal_inactive_file 50000\n',
  };
  const limited = (limit: string) =>
    availableWith({ ...container, 'sys/fs/cgroup/memory/memory.limit_in_bytes': limit });
  expect(limited('400000\n').bytes).toBe(300_000);
  expect(limited('9223372036854771712\n').source).toBe('MemAvailable');
});
