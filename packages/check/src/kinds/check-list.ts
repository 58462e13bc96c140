import type { DocumentKind, Table } from '@gpu/report';
import schema from '../../schema/check-list.schema.json';
import { listKind } from './list.js';

/**
 * The checks that can be run, as `gpu check --list` lists them.
 * @schema check-list
 */
export interface CheckList {
  schemaVersion: 1;
  kind?: 'check-list';
  checks: { id: string; title?: string; level?: string }[];
}

function table({ checks }: CheckList): Table {
  return {
    columns: ['Check', 'Promise', 'Level'],
    rows: checks.map(({ id, title, level }) => [id, title ?? null, level ?? null]),
  };
}

export const checkListKind: DocumentKind<CheckList> = listKind({
  name: 'check-list',
  schema,
  recognises: (value) => Array.isArray(value.checks) && !('nodes' in value) && !('results' in value),
  table,
  outline: (list) => ({ title: 'GPU checks', sections: [{ table: table(list) }] }),
});
