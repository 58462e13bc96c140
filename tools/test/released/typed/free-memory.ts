import { defineCheck } from '@gpu/check';

export const freeMemory = defineCheck({
  id: 'site.free-memory',
  title: 'nothing is left running on the GPU',
  module: import.meta.url,
  measure: async ({ device }) => device.memoryInfo(),
  judge({ freeBytes, totalBytes }) {
    const summary = `${Math.round((100 * freeBytes) / totalBytes)}% of its memory is free`;
    if (freeBytes > 0.9 * totalBytes) return { status: 'pass', summary };
    return { status: 'fail', summary, expected: 'over 90%', seen: summary, advice: 'End the last job.' };
  },
});
