/** Traces that no device made, for what an emulator cannot be brought to do or would take too long over. */

/** Each block is `[startMs, endMs, unit]`. */
export function launchOf(name: string, blocks: number[][], more = {}) {
  const [blockStartMs, blockEndMs, blockUnit] = [0, 1, 2].map((at) => blocks.map((block) => block[at] ?? 0));
  const [startMs, endMs] = [
    blockStartMs.reduce((a, b) => Math.min(a, b)),
    blockEndMs.reduce((a, b) => Math.max(a, b)),
  ];
  return {
    name,
    stream: name,
    kind: 'ordinary',
    blocks: blocks.length,
    capacity: 8,
    threads: 32,
    shared: 0,
    durationMs: blocks[0][1] - blocks[0][0],
    delayMs: 0,
    waitFor: [],
    peakBlocks: blocks.length,
    readyMs: 0,
    startMs,
    endMs,
    queuedMs: startMs,
    spanMs: endMs - startMs,
    blockStartMs,
    blockEndMs,
    blockUnit,
    ...more,
  };
}

export function traceOf(...launches) {
  const streams = [...new Set(launches.map(({ stream }) => stream))].map((name) => ({ name, priority: 0 }));
  const spanMs = Math.max(...launches.map((l) => l.endMs)) - Math.min(...launches.map((l) => l.startMs));
  return { streams, launches, spanMs };
}

export function reportOf(...launches) {
  return {
    schemaVersion: 1,
    host: { name: 'host' },
    devices: [{ index: 0, backend: 'emulator', name: 'Made up', arch: 'emu1', units: 132, emulated: true }],
    results: [{ id: 'coop.scenario', device: 0, status: 'pass', summary: 'ran', measurements: {} }],
    timeline: { name: launches[0].name, statements: [], overlaps: [], ...traceOf(...launches) },
  };
}

/** A card whose dies have engines of these sizes, with AMD's unit ids. */
function cardOf(vendor, arch, dieCount, engines: number[]) {
  const dies = Array.from({ length: dieCount }, (_, die) =>
    engines.map((size, engine) =>
      Array.from({ length: size }, (_, unit) => (die << 8) | (engine << 5) | unit),
    ),
  );
  const [pools, units] = [dies.flat(), dies.flat(2)];
  const capabilities = { cooperativeLaunch: true };
  return {
    info: { vendor, arch, dieCount, units: units.length, waveSize: 64, capabilities },
    topology: { units, pools, groups: pools, dies: dies.map((die) => die.flat()) },
  };
}

export const CARDS = {
  MI300X: cardOf('amd', 'gfx942', 8, [10, 10, 9, 9]),
  MI250X: cardOf('amd', 'gfx90a', 1, [14, 14, 14, 14, 14, 14, 13, 13]),
  'RX 7900 XT': cardOf('amd', 'gfx1100', 1, [8, 8, 7, 7, 6, 6]),
  H100: { info: { vendor: 'nvidia', arch: 'sm_90' } },
  A100: { info: { vendor: 'nvidia', arch: 'sm_80' } },
  emulator: { info: { vendor: 'amd', arch: 'emu1' } },
};
