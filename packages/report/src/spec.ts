/** What a node should be. It is an entry of its own, since the validator is slow to load. */
export { compileSpec, type SpecJudge } from './spec/judge.js';
export { readSpec } from './spec/read.js';
export type { NodeKind, NodeSpec, Spec } from './spec/spec.js';
export { renderSpec, specOf } from './spec/write.js';
