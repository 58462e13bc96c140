import { formatNumber, formatSize } from '@gpu/core';
import type { Status } from './status.js';

/** A cell's raw value. Null is an empty cell. */
export type CellValue = string | number | boolean | null;

/** A value, or one with the `text` that people see in its place (CSV keeps the value) and a verdict's colour. */
export type Cell = CellValue | { value: CellValue; text?: string; status?: Status };

/** A column's title, or that with its alignment. Columns of numbers align right by default. */
export type Column = string | { title: string; align?: 'left' | 'right' };

/** Rows of plain data, which `renderTable` turns into any format. */
export interface Table {
  columns: Column[];
  rows: Cell[][];
}

/** Columns by their titles, each with the way to find an item's cell. A cell that is undefined is empty. */
export type Columns<Item> = Record<string, (item: Item, at: number) => Cell | undefined>;

/** A table with a row for each item. */
export function tableOf<Item>(items: readonly Item[], columns: Columns<Item>): Table {
  const cells = Object.values(columns);
  const rows = items.map((item, at) => cells.map((cell) => cell(item, at) ?? null));
  return { columns: Object.keys(columns), rows };
}

/** A size, which people see in binary units and CSV has in bytes. */
export function sizeCell(bytes: number | undefined): Cell {
  return bytes === undefined ? null : { value: bytes, text: formatSize(bytes) };
}

export function cellValue(cell: Cell | undefined): CellValue {
  return (typeof cell === 'object' && cell !== null ? cell.value : cell) ?? null;
}

export function cellStatus(cell: Cell | undefined): Status | undefined {
  return typeof cell === 'object' ? cell?.status : undefined;
}

export function cellText(cell: Cell | undefined): string {
  if (typeof cell === 'object' && cell?.text !== undefined) return cell.text;
  const value = cellValue(cell);
  if (typeof value === 'number') return formatNumber(value);
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  return value ?? '';
}

export function columnTitle(column: Column): string {
  return typeof column === 'string' ? column : column.title;
}

/** For each column, whether it aligns right. */
export function rightAligned({ columns, rows }: Table): boolean[] {
  return columns.map((column, at) => {
    if (typeof column !== 'string' && column.align) return column.align === 'right';
    const values = rows.map((row) => cellValue(row[at])).filter((value) => value !== null && value !== '');
    return values.length > 0 && values.every((value) => typeof value === 'number');
  });
}
