import assert from 'node:assert/strict';
import { runChecks } from '@gpu/check';
import { checks as coop, renderCoop, runScenario } from '@gpu/coop-streams';
import { checks as cotenant, occupy } from '@gpu/cotenant';
import { checks as health } from '@gpu/health';
import { openDevice } from '@gpu/hip-native';
import { checks as oversub } from '@gpu/hmm-oversub';
import { checks as occupancy } from '@gpu/occupancy/device';
import { renderReport } from '@gpu/report';

async function drawTimeline(): Promise<string> {
  await using device = await openDevice();
  await (await occupy(device, { units: 1 }))[Symbol.asyncDispose]();
  const report = await runScenario(device, { launches: [{ name: 'request', blocks: 8, threads: 256 }] });
  return renderCoop(report, 'html');
}

async function main(): Promise<void> {
  assert.match(await drawTimeline(), /<script/);
  console.log(
    renderReport(await runChecks([...occupancy, ...cotenant, ...coop, ...oversub, ...health]), 'json'),
  );
}

void main();
