import { renderCoop, runScenario } from '@gpu/coop-streams';
import { openDevice } from '@gpu/hip-native';

await using device = await openDevice();
const report = await runScenario(device, {
  launches: [
    { name: 'persistent', kind: 'cooperative', blocks: '75%', threads: 256, durationMs: 4 },
    { name: 'request', blocks: 8, threads: 256, delayMs: 1 },
  ],
  expect: [{ overlaps: ['persistent', 'request'] }],
});

console.log(report.results[0]!.status); // pass
console.log(renderCoop(report, 'text')); // or 'html', or 'trace' for Perfetto
