import { formatNumber, formatSize } from '@gpu/core';
import {
  formatDevice,
  knownFacts,
  renderDocument,
  sizeCell,
  tableOf,
  type DocumentKind,
  type Fact,
  type Outline,
  type Section,
  type Table,
  type TextOptions,
} from '@gpu/report';
import schema from '../../schema/oversub-plan.schema.json';
import type { Plan } from '../plan/plan.js';
import { SLOT_COUNT } from '../staging/layout.js';
import type { PlannedPoint } from '../sweep/plan.js';
import type { Workload } from '../workload.js';

/** The formats of {@link renderPlan}. */
export type PlanFormat = 'text' | 'json' | 'csv' | 'markdown' | 'html';

/**
 * What `--dry-run` writes: the plan of a run, or the points of a sweep.
 *
 * @schema oversub-plan
 */
export type PlanDocument =
  | { readonly schemaVersion: 1; readonly kind?: 'oversub-plan'; readonly plan: Plan }
  | { readonly schemaVersion: 1; readonly kind?: 'oversub-plan'; readonly points: PlannedPoint[] };

/** The settings that hold whatever the strategy and the size. */
export function workloadFacts(workload: Workload): Fact[] {
  const { access, strideBytes, readOnly, passes, pattern, workers, budgetBytes } = workload;
  const order = access === 'strided' ? `strided by ${formatSize(strideBytes)}` : access;
  return knownFacts([
    ['access', `${order}, ${readOnly ? 'read-only' : 'read-write'}`],
    ['passes', `${passes}, over ${pattern} values`],
    ['workers', String(workers)],
    ['budget', budgetBytes && formatSize(budgetBytes)],
  ]);
}

export function planFacts({ workload, survey, totalBytes, ratio }: Plan): Fact[] {
  const { strategy, advise, prefetch, budgetBytes } = workload;
  const base = budgetBytes === undefined ? 'device memory' : 'the budget';
  return [
    ['device', formatDevice(survey.info)],
    ['strategy', [strategy, advise && 'advice', prefetch && 'prefetch'].filter(Boolean).join(', with ')],
    ['working set', `${formatSize(totalBytes)}, ${formatNumber(ratio, 3)} × ${base}`],
    ...workloadFacts(workload),
  ];
}

function memoryTable({ workload: { strategy, workers }, layout, survey }: Plan): Table {
  const managed = strategy === 'managed';
  const rows: [what: string, where: string, bytes: number][] = [
    [managed ? 'managed data that fits' : 'resident data', 'device', layout.residentBytes],
    [`${SLOT_COUNT} staging slots`, 'device', SLOT_COUNT * layout.chunkBytes],
    ["the process's context", 'device', survey.context.deviceBytes],
    [
      managed ? 'managed data, at worst all of it' : 'pinned overflow',
      'host',
      layout.overflowBytes + (managed ? layout.residentBytes : 0),
    ],
    ['the process itself', 'host', survey.context.hostBytes],
  ];
  return {
    columns: ['Memory', 'On', 'Each worker', 'All workers'],
    rows: rows.flatMap(([what, where, bytes]) =>
      bytes > 0 ? [[what, where, sizeCell(bytes), sizeCell(bytes * workers)]] : [],
    ),
  };
}

export function planSections(plan: Plan): Section[] {
  return [
    { title: 'Plan', lines: plan.notes, table: memoryTable(plan) },
    { title: 'Why it is safe', lines: plan.safety },
    { title: 'Warnings', lines: plan.warnings },
  ];
}

function pointsTable(points: readonly PlannedPoint[]): Table {
  return tableOf(points, {
    Ratio: ({ ratio }) => ratio,
    Strategy: ({ series }) => series,
    'Working set': ({ plan }) => sizeCell(plan?.totalBytes),
    'On the device': ({ plan }) => sizeCell(plan?.deviceBytes),
    'On the host': ({ plan }) => sizeCell(plan?.hostBytes),
    Pinned: ({ plan }) => sizeCell(plan?.pinnedBytes),
    'Skipped because': ({ refusal }) => refusal,
  });
}

function sweepOutline(points: readonly PlannedPoint[]): Outline {
  const plans = points.flatMap(({ plan }) => plan ?? []);
  const largest = plans.at(-1);
  return {
    title: 'Plan of a sweep',
    facts: largest && [['device', formatDevice(largest.survey.info)], ...workloadFacts(largest.workload)],
    sections: [
      { table: pointsTable(points) },
      { title: 'Why the largest point is safe', lines: largest && [...largest.safety, ...largest.notes] },
      { title: 'Warnings', lines: [...new Set(plans.flatMap(({ warnings }) => warnings))] },
    ],
  };
}

/** The plan of a run or of a sweep. It has no verdict, since a plan that is not safe is never made. */
export const planKind: DocumentKind<PlanDocument> = {
  name: 'oversub-plan',
  schema,
  recognises: (value) => !('results' in value) && ('plan' in value || 'points' in value),
  outline: (document) =>
    'plan' in document
      ? { title: 'Plan of a run', facts: planFacts(document.plan), sections: planSections(document.plan) }
      : sweepOutline(document.points),
  table: (document) => ('plan' in document ? memoryTable(document.plan) : pointsTable(document.points)),
  exitStatus: () => 0,
};

/** What `planOversub` or `planSweep` gave, as a document of {@link planKind}. */
export function planDocument(plan: Plan | PlannedPoint[]): PlanDocument {
  return { schemaVersion: 1, kind: 'oversub-plan', ...(Array.isArray(plan) ? { points: plan } : { plan }) };
}

/** The plan of a run or of a sweep, for people or as data. */
export function renderPlan(
  plan: Plan | PlannedPoint[],
  format: PlanFormat = 'text',
  options: TextOptions = {},
): string {
  return renderDocument(planKind, planDocument(plan), format, options);
}
