import assert from 'node:assert/strict';
import { checks } from '@gpu/health';

// Running them takes `@gpu/check`, so together.ts does that.
const passive: string[] = checks.filter(({ level }) => level === 'passive').map(({ id }) => id);
assert.deepEqual(passive, ['health.driver']);
assert.equal(checks.length, 6);
console.log('done');
