import { groupBy, InputError } from '@gpu/core';
import type { DeviceRecord, Report } from '@gpu/report';
import { fileStem, isSettled, readEntry, readFolder } from './folder.js';

/** A node's file, if it left one, and the report in it or the reason that there is none. */
export interface NodeEntry<Digest> {
  name: string;
  file?: string;
  digest?: Digest;
  problem?: string;
  /** The host name that this file shares with another. */
  duplicateOf?: string;
  /** Why an attempt to replace its file, which was no lasting result, left none. */
  lastAttempt?: string;
}

/** A file that stands for a node, and the host that its report names. */
type NodeFile<Digest> = Pick<NodeEntry<Digest>, 'digest' | 'problem'> & {
  file: string;
  host?: string;
  settled?: boolean;
};

/** A file named for an expected node is that node's: Slurm's name for a node need not be its host name. */
function nodeName({ file, host }: NodeFile<unknown>, expected: Map<string, unknown>): string {
  const stem = fileStem(file);
  const candidates = [stem, host, host?.split('.')[0], ...stem.split('/'), ...stem.split(/[/.]/)];
  return candidates.find((name) => name !== undefined && expected.has(name)) ?? (host || stem);
}

/** The same for `gpu01.out` and `gpu17.out`. */
const namePattern = (file: string): string => file.replace(/\d+/g, '0');

/**
 * Reads a folder as nodes: those with a file, and those that its rosters or `expectedNodes` name. Of each
 * report, only what `digest` returns is kept.
 */
export async function readNodes<Digest>(
  folder: string,
  expectedNodes: readonly string[],
  digest: (report: Report, file: string) => Digest,
): Promise<{ nodes: NodeEntry<Digest>[]; ignored: string[] }> {
  const expected = new Map<string, string | undefined>(expectedNodes.map((name) => [name, undefined]));

  const files: NodeFile<Digest>[] = [];
  const others: string[] = [];
  for await (const { file, report, roster, problem } of readFolder(folder)) {
    if (roster) for (const { name, reason } of roster.nodes) expected.set(name, reason ?? expected.get(name));
    else if (report)
      files.push({ file, host: report.host.name, settled: isSettled(report), digest: digest(report, file) });
    else if (problem) files.push({ file, problem });
    else others.push(file);
  }
  // A node that could not be reached leaves an empty file, or ssh's complaint, named like the others' reports.
  const patterns = new Set(
    files.filter(({ host }) => host !== undefined).map(({ file }) => namePattern(file)),
  );
  const ignored: string[] = [];
  for (const file of others) {
    const problem = patterns.has(namePattern(file)) && (await readEntry(folder, file, true)).problem;
    if (problem) files.push({ file, problem });
    else ignored.push(file);
  }

  const nodes = files.map((found): NodeEntry<Digest> => {
    const { file, problem, digest, settled } = found;
    const name = nodeName(found, expected);
    return { name, file, problem, digest, lastAttempt: settled ? undefined : expected.get(name) };
  });
  const namesakes = groupBy(nodes, ({ name }) => name);
  // Two files from one host may be two runs, or two containers. Dropping either could hide a failure.
  for (const node of nodes.filter(({ name }) => namesakes.get(name)!.length > 1)) {
    Object.assign(node, { name: `${node.name} (${node.file})`, duplicateOf: node.name });
  }
  for (const [name, reason] of expected) {
    if (!namesakes.has(name)) nodes.push({ name, problem: reason ? `no result: ${reason}` : 'no result' });
  }
  if (nodes.length === 0) {
    throw new InputError('no-reports', `${folder} holds no reports. Save them with gpu check --format json`);
  }
  return { nodes, ignored };
}

/** The names and the driver of a node's GPUs, by which a page finds the node. */
export function setupOf(devices: readonly DeviceRecord[]): { model?: string; driver?: string } {
  const model = [...new Set(devices.map(({ name }) => name))].join(', ');
  return { model: model || undefined, driver: devices[0]?.driverVersion };
}
