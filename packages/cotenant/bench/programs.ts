// Unmodified programs under an injected hold and in a partition, each of which checks its own results. It needs an NVIDIA GPU, nvcc,
// PyTorch and CuPy: tsx packages/cotenant/bench/programs.ts [NAME...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runContended, type Contention } from '@gpu/cotenant';
import { renderTable } from '@gpu/report';

const source = (name: string): string => fileURLToPath(new URL(`programs/${name}`, import.meta.url));
const folder = mkdtempSync(join(tmpdir(), 'gpu-programs-'));
const scenarios = join(folder, 'scenarios');

type Program = [name: string, command: string[], expected: Contention['verdict']];
const scenario = (name: string, expected: Contention['verdict'] = 'contended'): Program => [
  name,
  [scenarios, name],
  expected,
];
const programs: Program[] = [
  ...[
    'single',
    'lazy',
    'frees',
    'streams',
    'threads',
    'thread-streams',
    'graph',
    'cooperative',
    'connect',
    'reset',
    'child',
  ].map((name) => scenario(name)),
  ...['full-grid', 'local-memory'].map((name) => scenario(name, 'partial')),
  ['cupy', ['python3', source('arrays.py')], 'contended'],
  ['training', ['python3', source('train.py')], 'contended'],
];

const names = process.argv.slice(2);
const rows: (string | number)[][] = [];
try {
  const flags = ['-std=c++17', '-arch=native', '-cudart=static'];
  execFileSync('nvcc', [...flags, source('scenarios.cu'), '-o', scenarios], { timeout: 120_000 });
  for (const [name, command, expected] of programs) {
    if (names.length > 0 && !names.includes(name)) continue;
    for (const method of ['hold', 'partition'] as const) {
      // A partition refuses a cooperative grid for the whole device and a thread's default stream, and has no launch wait for an idle one.
      if (method === 'partition' && ['full-grid', 'thread-streams'].includes(name)) continue;
      const target = method === 'hold' ? expected : 'contended';
      const options = { backend: 'cuda', method, units: 16, leaseMs: 5000, timeoutMs: 300_000 } as const;
      const { status, contention } = await runContended(command, options);
      const { verdict, launches } = contention;
      const met = status === 0 && verdict === target;
      if (!met) process.exitCode = 1;
      const held = `${launches?.held} of ${launches?.total}`;
      rows.push([name, method, status, held, verdict, target, met ? 'met' : 'missed']);
    }
  }
} finally {
  rmSync(folder, { recursive: true });
}
console.log(
  renderTable({ columns: ['Program', 'Method', 'Status', 'Launches held', 'Verdict', 'Target', ''], rows }),
);
