import { runChecks } from '@gpu/check';
import { checks } from '@gpu/health';

const { results } = await runChecks(checks, { level: 'quick' });
for (const { device, id, status, summary, suspectUnits = [] } of results) {
  console.log(`GPU ${device}, ${id}: ${status}: ${summary}`);
  for (const unit of suspectUnits) console.log(`  unit ${unit} is to blame`);
}
