export {
  attempt,
  firstCause,
  GpuError,
  InputError,
  messageOf,
  SdkError,
  WorkerError,
  type GpuErrorCode,
  type GpuErrorDetails,
} from './errors.js';
export {
  formatBounds,
  invalid,
  MAX_TIMEOUT_MS,
  requireInteger,
  requireList,
  requireNumber,
  requireObject,
  requireOneOf,
  requireText,
  requireTexts,
  requireTimeout,
  validatorFor,
  type Validator,
} from './validate.js';
export {
  asSentence,
  formatCount,
  formatDuration,
  formatList,
  formatNumber,
  formatPercent,
  formatRanges,
  formatSize,
  parseSize,
} from './quantities.js';
export { roundDown, roundUp, tripleOf, volume, type Triple } from './sizes.js';
export { distinct, getOrCreate, groupBy, sumOf } from './collections.js';
export { compressNodes, expandNodes, naturalOrder } from './hostlist.js';
export { withoutParameters, withoutTemplateArguments } from './cpp-names.js';
export { shellWord } from './shell.js';
export { within } from './within.js';
export {
  beyondNoise,
  median,
  noiseLimit,
  quantile,
  repeatUntilQuiet,
  robustSpread,
  summarize,
  type RepeatOptions,
  type Repeats,
  type Summary,
} from './statistics.js';
