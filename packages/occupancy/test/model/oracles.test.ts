import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { program, toolchain } from '../../../../tools/testing/toolchains.js';
import { occupancy, suggestBlockSize } from '../../src/index.js';
import { ARCHITECTURES } from '../../src/model/architectures.js';
import { queriesOn } from './queries.js';

const calculator = toolchain('cuda-13-headers', 'include');
const llc = program('llc-22');
const seed = Number(process.env.SEED ?? 1);
const sample = (arch, numRuns) =>
  fc.sample(queriesOn(arch), { seed: seed + ARCHITECTURES.indexOf(arch), numRuns });

it.skipIf(!calculator)("equals NVIDIA's calculator on fresh launches", () => {
  const folder = mkdtempSync(join(tmpdir(), 'calculator-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const source = fileURLToPath(new URL('calculator.cpp', import.meta.url));
  execFileSync(process.env.CXX ?? 'c++', ['-isystem', calculator, source, '-o', join(folder, 'calculator')]);

  for (const arch of ARCHITECTURES.filter(({ vendor }) => vendor === 'nvidia')) {
    const sm = Number(arch.name.slice(3));
    const device = [Math.floor(sm / 10), sm % 10, arch.wavesPerSimd * 128, arch.sharedSizes.at(-1)];
    const queries = sample(arch, 1000);
    const input = queries
      .map((q) => [
        ...device,
        q.registers,
        q.staticShared,
        q.barriers,
        q.carveout,
        q.blockSize,
        q.dynamicShared,
      ])
      .map((fields) => fields.join(' '))
      .join('\n');
    const answers = execFileSync(join(folder, 'calculator'), { input, encoding: 'utf8' }).split('\n');
    const wrong = queries
      .map((query, i) => ({
        query,
        calculator: answers[i],
        model: `${occupancy(query).blocksPerUnit} ${suggestBlockSize({ ...query, units: 1 }).blockSize}`,
      }))
      .filter((row) => row.model !== row.calculator);
    expect(wrong.slice(0, 3)).toEqual([]);
  }
});

/** A kernel that uses the query's resources and does nothing. */
function kernelUsing(query, index) {
  const clobbers = [`~{v${query.registers - 1}}`, `~{s${Math.max(0, query.sgprs - 7)}}`];
  if (query.agprs > 0) clobbers.push(`~{a${query.agprs - 1}}`);
  const features = `+wavefrontsize${query.waveSize}${query.cuMode ? ',+cumode' : ''}`;
  return `define amdgpu_kernel void @k${index}() "amdgpu-flat-work-group-size"="${query.blockSize},${query.blockSize}"
    "amdgpu-lds-size"="${query.staticShared}" "target-features"="${features}" {
    call void asm sideeffect "", "${clobbers.join(',')}"()
    ret void
  }`;
}

// LLVM 22 no longer has these two.
const compiled = ARCHITECTURES.filter(({ vendor, name }) => vendor === 'amd' && !/^gfx94[01]$/.test(name));

describe.skipIf(!llc)("equals LLVM's remark on fresh kernels", () => {
  it.each(compiled.map((arch) => [arch.name, arch]))('for %s', (name, arch) => {
    // The compiler refuses a kernel whose block cannot launch.
    const queries = sample(arch, 60).filter((q) => occupancy({ ...q, dynamicShared: 0 }).blocksPerUnit > 0);
    const assembly = execFileSync(llc, ['-mtriple=amdgcn-amd-amdhsa', `-mcpu=${name}`, '-O1'], {
      input: queries.map(kernelUsing).join('\n'),
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 2 ** 26,
    });
    const printed = assembly.split('; Kernel info:').slice(1);
    expect(printed.length).toBe(queries.length);
    expect(printed.length).toBeGreaterThan(20);
    printed.forEach((text, i) => {
      const field = (label) => Number(new RegExp(`; ${label}: (\\d+)`).exec(text)?.[1] ?? 0);
      expect(field('LDSByteSize')).toBe(queries[i].staticShared);
      const query = {
        ...queries[i],
        registers: field('NumVgprs'),
        agprs: field('NumAgprs'),
        sgprs: field('TotalNumSgprs'),
      };
      expect(occupancy(query).compilerWavesPerSimd, JSON.stringify(query)).toBe(field('Occupancy'));
    });
  });
});
