import { runChecks } from '@gpu/check';
import { exitStatus, renderReport } from '@gpu/report';
import { freeMemory } from './free-memory.js';

const report = await runChecks([freeMemory]);
console.log(renderReport(report, 'text'));
process.exitCode = exitStatus(report);
