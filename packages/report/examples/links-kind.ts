import type { DocumentKind, Table } from '@gpu/report';
import schema from './schema/links.schema.json';

/**
 * The speed of the links between a node's GPUs.
 * @schema links
 */
export interface Links {
  schemaVersion: 1;
  kind: 'links';
  links: { name: string; gbPerSecond: number | null }[];
}

const countDown = ({ links }: Links): number => links.filter((link) => link.gbPerSecond === null).length;

const table = ({ links }: Links): Table => ({
  columns: ['link', 'GB/s'],
  rows: links.map(({ name, gbPerSecond }) => [name, gbPerSecond]),
});

export const linksKind: DocumentKind<Links> = {
  name: 'links',
  schema,
  outline: (document) => ({
    title: 'Links between GPUs',
    verdict: { status: countDown(document) ? 'fail' : 'pass', text: `${countDown(document)} down` },
    sections: [{ table: table(document) }],
  }),
  table,
  exitStatus: (document) => (countDown(document) ? 1 : 0),
};
