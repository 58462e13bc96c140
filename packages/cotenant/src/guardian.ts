/** A process that outlives its launcher by a moment, however that ends, to remove all that it started. */
import { rmSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Family } from './process/family.js';

const [mark, since, folder] = process.argv.slice(2) as [string, string, string];
const family = new Family(mark, Number(since));

createInterface({ input: process.stdin })
  .on('line', (line) => family.adopt(...(JSON.parse(line) as [pid: number, born: number])))
  .on('close', () => void family.end(0).then(() => rmSync(folder, { recursive: true, force: true })));
