export {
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
  invalid,
  MAX_TIMEOUT_MS,
  requireInteger,
  requireNumber,
  requireObject,
  requireOneOf,
  requireText,
  requireTexts,
  validatorFor,
  type Validator,
} from './validate.js';
export { formatCount, formatDuration, formatNumber, formatSize, parseSize } from './quantities.js';
export {
  beyondNoise,
  median,
  noiseLimit,
  quantile,
  repeatUntilQuiet,
  robustSpread,
  type RepeatOptions,
  type Repeats,
} from './statistics.js';
