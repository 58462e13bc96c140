/** Results go to stdout or a file; everything else goes to stderr. */
import { terminalSafe, type TextOptions } from '@gpu/report';

/** Tells the user something that is not the result. */
export function note(message: string): void {
  process.stderr.write(
    `${message
      .split('\n')
      .map((line) => terminalSafe(line))
      .join('\n')}\n`,
  );
}

/** How text for this destination may look. */
export function textOptions({ output }: { output?: string }): TextOptions {
  const onTerminal = (output === undefined || output === '-') && process.stdout.isTTY;
  if (!onTerminal) return { colour: false };
  return {
    colour: !process.env.NO_COLOR && process.stdout.hasColors(),
    width: process.stdout.columns || undefined,
  };
}

/** Writes the result. If the file cannot be written, the result goes to stdout, so that it is not lost. */
export async function emit(result: string, { output }: { output?: string }): Promise<void> {
  if (output === undefined || output === '-') {
    process.stdout.write(result);
    return;
  }
  const { writeAtomic } = await import('@gpu/report/files');
  try {
    await writeAtomic(output, result);
  } catch (error) {
    process.stdout.write(result);
    throw error;
  }
  note(`Wrote ${output}`);
}

/** Writes a result that has a verdict, and sets the exit status. A bad verdict never goes to a file alone. */
export async function conclude<Format extends string>(
  render: (format: Format | 'text', options: TextOptions) => string,
  flags: { format: Format; output?: string },
  status: number,
): Promise<void> {
  await emit(render(flags.format, textOptions(flags)), flags);
  // With no width, the last line of the text is the whole verdict.
  if (status !== 0 && (flags.output ?? '-') !== '-') note(render('text', {}).trimEnd().split('\n').at(-1)!);
  process.exitCode = status;
}
