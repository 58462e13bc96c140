/** Results go to stdout or a file; everything else goes to stderr. */
import { streamDocument, terminalSafe, type DocumentKind, type TextOptions } from '@gpu/report';
import { wasInterrupted } from './interrupt.js';
import type { OutputFlags } from './options.js';
import { clearProgress } from './progress.js';
import { EXIT } from './status.js';
import { writeStdout } from './stdout.js';

/** The formats in which a reader finds the verdict. */
const FORMATS_WITH_VERDICT = new Set(['text', 'json', 'junit', 'html', 'markdown', 'reason']);

const isStdout = (output: string | undefined): output is undefined | '-' =>
  output === undefined || output === '-';

/** Tells the user something that is not the result. */
export function note(message: string): void {
  clearProgress();
  for (const line of message.split('\n')) process.stderr.write(`${terminalSafe(line)}\n`);
}

const warned = new Set<string>();

/** Gives a warning, the first time that it comes. */
export function warn(message: string): void {
  if (!warned.has(message)) note(`warning: ${message}`);
  warned.add(message);
}

/** How text for this destination may look. */
export function textOptions(
  { output }: { output?: string },
  stream: NodeJS.WriteStream = process.stdout,
): TextOptions {
  const onTerminal = isStdout(output) && stream.isTTY;
  if (!onTerminal) return { colour: false };
  return {
    colour: !process.env.NO_COLOR && stream.hasColors(),
    width: stream.columns || undefined,
  };
}

/** Writes the result. If the file cannot be written, the result goes to stdout, so that it is not lost. */
export async function emit(result: string, { output }: { output?: string }): Promise<void> {
  if (isStdout(output)) return writeStdout(result);
  const { writeAtomic } = await import('@gpu/core/files');
  try {
    await writeAtomic(output, result);
  } catch (error) {
    // The file's error is the one to report, also when stdout is on the same full disk.
    await writeStdout(result).catch(() => {});
    throw error;
  }
  note(`Wrote ${output}`);
}

/** What {@link printDocument} takes beside the flags. */
export interface PrintOptions {
  /** The exit status, in place of the document's own. */
  status?: number;
  /** How many rows of a long ranking to list. */
  top?: number;
  /** What to say on stderr whenever the result is not text on stdout, in place of a bad verdict. */
  summary?: string;
}

/** Writes a document as the flags ask, and sets the exit status. A bad verdict is never left unseen in a file. */
export async function printDocument<Document extends object>(
  kind: DocumentKind<Document>,
  document: Document,
  flags: OutputFlags,
  { status = kind.exitStatus(document), top, summary }: PrintOptions = {},
): Promise<void> {
  const { format, output } = flags;
  clearProgress();
  let whole = '';
  for await (const piece of streamDocument(kind, document, format, { ...textOptions(flags), top })) {
    if (isStdout(output)) await writeStdout(piece);
    else whole += piece;
  }
  if (!isStdout(output)) await emit(whole, flags);

  process.exitCode = wasInterrupted() ? EXIT.interrupted : status;
  if (summary !== undefined) {
    if (summary && !(isStdout(output) && format === 'text')) note(summary);
  } else if (process.exitCode !== 0 && !(isStdout(output) && FORMATS_WITH_VERDICT.has(format))) {
    const { verdict } = kind.outline(document, { format: 'text', top });
    if (verdict) note(verdict.text);
  }
}
