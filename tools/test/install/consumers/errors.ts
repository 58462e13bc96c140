import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

// oxlint-disable-next-line no-redundant-type-constituents -- the packages are found only once they are installed
type Build = typeof import('@gpu/core') & {
  binding: typeof import('@gpu/hip-native');
  occupancy: typeof import('@gpu/occupancy');
  report: typeof import('@gpu/report');
};

async function loadBuild(load: (name: string) => Promise<object>): Promise<Build> {
  const [core, binding, occupancy, report] = await Promise.all(
    ['core', 'hip-native', 'occupancy', 'report'].map((name) => load(`@gpu/${name}`)),
  );
  return { ...core, binding, occupancy, report } as Build;
}

async function main(): Promise<void> {
  const imported = await loadBuild((name) => import(name));
  const required = await loadBuild(async (name) => createRequire(resolve('use.cjs'))(name) as object);
  assert.notEqual(imported.InputError, required.InputError);

  for (const [thrower, catcher] of [
    [imported, required],
    [required, imported],
  ] as const) {
    const classes = [catcher.SdkError, catcher.report.InputError, catcher.binding.GpuError];
    const recognisedBy = async (failing: () => unknown): Promise<boolean[]> => {
      const error: unknown = await Promise.resolve()
        .then(failing)
        .catch((thrown: unknown) => thrown);
      return classes.map((errorClass) => error instanceof errorClass);
    };
    const query = { arch: 'no-such-gpu', registers: 32, blockSize: 128 };
    assert.deepEqual(await recognisedBy(() => thrower.occupancy.occupancy(query)), [true, true, false]);
    assert.deepEqual(await recognisedBy(() => thrower.binding.openDevice({ index: 99 })), [
      true,
      false,
      true,
    ]);
    assert.deepEqual(await recognisedBy(() => JSON.parse('{')), [false, false, false]);
  }
}

void main().then(() => console.log('done'));
