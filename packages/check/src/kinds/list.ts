import { renderTable, type DocumentKind } from '@gpu/report';

/** A kind that lists things and judges none. Scripts read its text and Markdown as a header and a line for each. */
export function listKind<List>(kind: Omit<DocumentKind<List>, 'formats' | 'exitStatus'>): DocumentKind<List> {
  return {
    ...kind,
    formats: {
      text: (list, options) => renderTable(kind.table(list), 'text', options),
      markdown: (list) => renderTable(kind.table(list), 'markdown'),
    },
    exitStatus: () => 0,
  };
}
