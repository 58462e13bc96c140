import { beyondNoise, formatDuration, median, robustSpread } from '@gpu/core';

const before = [10.1, 10.3, 10.2, 10.2, 14.9];
const after = [11.4, 11.2, 11.3, 11.5, 11.3];

const change = median(after) - median(before);
const real = beyondNoise(change, [robustSpread(before), robustSpread(after)]);
console.log(real ? `${formatDuration(change)} slower` : 'no difference'); // 1.1 ms slower
