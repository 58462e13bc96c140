import { defineCheck, type Check } from '@gpu/check';
import { judgeLinks } from './judge.js';
import { measureLinks, type LinkData } from './measure.js';

export const linksCheck: Check<LinkData> = defineCheck({
  id: 'health.links',
  title: 'Copies between each pair of GPUs arrive intact, and as fast as over like links',
  module: import.meta.url,
  level: 'full',
  scope: 'node',
  // Eight GPUs in eight partitions each have 4,032 links.
  timeoutMs: 600_000,
  skip: ({ info }) => (info.modes?.mig ? 'a MIG slice has no links of its own' : undefined),
  measure: measureLinks,
  judge: (data, { info }) => judgeLinks(data, info.index),
});
