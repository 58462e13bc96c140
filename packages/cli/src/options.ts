/** The flags that commands share, and parsers for their values. It imports nothing heavy. */
import type { Backend } from '@gpu/hip-native';
import type { ReportFormat } from '@gpu/report';
import { InvalidArgumentError, Option, type Command } from 'commander';

/** From {@link withBackend}. */
export interface BackendFlags {
  backend?: Backend;
  fallback?: 'emulator';
  /** In seconds. */
  timeout?: number;
}

/** From {@link withDevice}. */
export interface DeviceFlags extends BackendFlags {
  device?: number;
}

/** From {@link withOutput}. */
export interface OutputFlags {
  format: string;
  output?: string;
}

/** Parses a whole number within a range. */
export function integerFrom(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
  return (text) => {
    if (/^-?\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be an integer ${range}.`);
  };
}

/** Parses a decimal number within a range. */
export function numberFrom(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^-?(\d+\.?\d*|\.\d+)(e-?\d+)?$/i.test(text) && Number(text) >= min && Number(text) <= max)
      return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

/** Parses a list that is separated by commas, or given by repeating the flag. Give such a flag no default. */
export function listOf<T>(parse: (text: string) => T): (text: string, earlier?: T[]) => T[] {
  return (text, earlier = []) => {
    const items = text.split(',').map((item) => item.trim());
    if (items.includes('')) throw new InvalidArgumentError('It must be a list with no empty item.');
    return [...earlier, ...items.map((item) => parse(item))];
  };
}

/** Parses the value of `--top`: a count, or `all`. */
export function topCount(text: string): number {
  return text === 'all' ? Infinity : integerFrom(1)(text);
}

/** Collects the values of a flag that may be repeated, and whose values may hold commas. */
export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

/** Parses one of some words, for the items of a list. A flag with one value is a {@link choice}. */
export function oneOf(words: readonly string[]): (text: string) => string {
  return (text) => {
    if (words.includes(text)) return text;
    throw new InvalidArgumentError(`Allowed choices are ${words.join(', ')}.`);
  };
}

/** A flag whose value is one of some words, which its help lists. */
export function choice(flags: string, help: string, words: readonly string[]): Option {
  return new Option(flags, help).choices(words);
}

export function fallbackOption(): Option {
  return choice('--fallback <backend>', 'use the emulator if there is no GPU, and say so', ['emulator']);
}

/** `--expect`, which replaces the vendor's policy for two cooperative launches that both fit. */
export function expectOption(where: string): Option {
  return choice('--expect <policy>', `for ${where}, in place of the vendor's`, ['serialized', 'concurrent']);
}

export function backendOption(help: string): Option {
  const backends: Backend[] = ['hip', 'cuda', 'emulator'];
  return choice('--backend <name>', help, backends);
}

/** Adds `--backend`, `--fallback` and `--timeout`. */
export function withBackend(command: Command, timeoutHelp: string): Command {
  return command
    .addOption(backendOption('the runtime to use; by default, the one that has a GPU'))
    .addOption(fallbackOption())
    .option('--timeout <seconds>', timeoutHelp, numberFrom(0.001, 2_000_000));
}

/** Adds those, and `--device`. */
export function withDevice(
  command: Command,
  timeoutHelp: string,
  deviceHelp = 'the device to use (default: 0)',
): Command {
  return withBackend(command, timeoutHelp).option('--device <index>', deviceHelp, integerFrom(0));
}

/** `REPORT_FORMATS` of `@gpu/report`, which start-up does not load. */
export const FORMATS: ReportFormat[] = ['text', 'json', 'junit', 'html', 'markdown', 'csv'];

/** The formats that only the report of `gpu check` has. */
export const MONITORING_FORMATS = ['prometheus', 'reason'];

const FORMATS_BY_ENDING: Record<string, string> = {
  xml: 'junit',
  md: 'markdown',
  htm: 'html',
  prom: 'prometheus',
};

/**
 * Adds `--format` and `--output`. The first format is the default, unless the file's name suggests another.
 * Before any work is done, it refuses an output that is one of the arguments or a file that `inputFlags` name.
 */
export function withOutput(
  command: Command,
  formats: readonly string[],
  inputFlags: readonly string[] = [],
): Command {
  return command
    .addOption(choice('--format <format>', 'how to write the result', formats).default(formats[0]))
    .option('--output <file>', 'write it to a file, whose ending sets the default format')
    .hook('preAction', async (self, running) => {
      const { output, ...flags } = self.opts<
        { output?: string } & Record<string, string | string[] | undefined>
      >();
      if (self !== running || output === undefined) return;
      const ending = /\.(\w+)$/.exec(output)?.[1]?.toLowerCase() ?? '';
      const suggested = Object.hasOwn(FORMATS_BY_ENDING, ending) ? FORMATS_BY_ENDING[ending]! : ending;
      if (self.getOptionValueSource('format') === 'default' && formats.includes(suggested)) {
        self.setOptionValue('format', suggested);
      }
      const { refuseToOverwrite } = await import('@gpu/core/files');
      refuseToOverwrite(output, [...self.args, ...inputFlags.flatMap((flag) => flags[flag] ?? [])]);
    });
}

/** `--timeout`, as the libraries take it. */
export function timeoutMsOf({ timeout }: BackendFlags): number | undefined {
  return inMs(timeout);
}

/** A flag's seconds as whole milliseconds. */
export function inMs(seconds: number | undefined): number | undefined {
  return seconds === undefined ? undefined : Math.ceil(seconds * 1000);
}

/** The examples at the end of a command's help: each command line, and what it does. */
export function examples(lines: Record<string, string>): string {
  return `\nExamples:\n${Object.entries(lines)
    .map(([line, purpose]) => `  # ${purpose}\n  ${line}`)
    .join('\n')}`;
}
