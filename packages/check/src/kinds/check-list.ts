import { renderTable, type DocumentKind, type Table } from '@gpu/report';
import schema from '../../schema/check-list.schema.json';

/**
 * The checks that can be run, as `gpu check --list` lists them.
 * @schema check-list
 */
export interface CheckList {
  schemaVersion: 1;
  kind?: 'check-list';
  checks: { id: string; title?: string }[];
}

function table({ checks }: CheckList): Table {
  return { columns: ['Check', 'Promise'], rows: checks.map(({ id, title }) => [id, title ?? null]) };
}

export const checkListKind: DocumentKind<CheckList> = {
  name: 'check-list',
  schema,
  recognises: (value) => Array.isArray(value.checks) && !('nodes' in value) && !('results' in value),
  table,
  outline: (list) => ({ title: 'GPU checks', sections: [{ table: table(list) }] }),
  // Scripts read these as a header and a line for each check.
  formats: {
    text: (list, options) => renderTable(table(list), 'text', options),
    markdown: (list) => renderTable(table(list), 'markdown'),
  },
  exitStatus: () => 0,
};
