import type { GpuError } from '@gpu/core';
import { addon, type NativeContext } from '../addon.js';
import { DRIVER_CALLS, type Input, type Output, type Parameter, type Row } from './calls.js';
import type { Api, Library } from './library.js';

type Value<P> = P extends 'bytes' ? Uint8Array : P extends 'string' ? string : number;

type InputsOf<List> = List extends readonly [infer Head, ...infer Tail]
  ? Head extends Input
    ? [Value<Head>, ...InputsOf<Tail>]
    : InputsOf<Tail>
  : [];

type OutputsOf<List> = List extends readonly [infer Head, ...infer Tail]
  ? Head extends Output
    ? [number, ...OutputsOf<Tail>]
    : OutputsOf<Tail>
  : [];

export type Inputs<R extends Row> = InputsOf<R['parameters']>;
export type Outputs<R extends Row> = R extends { returns: 'pointer' } ? [number] : OutputsOf<R['parameters']>;

/** A background call may outlive JavaScript's memory, so it takes numbers alone. */
export type NumberInputs<R extends Row> = Inputs<R> & number[];

const floatBits = new Uint32Array(1);
const float = new Float32Array(floatBits.buffer);

function decode(type: Parameter, word: number): number {
  if (type === 'int*') return word | 0;
  if (type !== 'float*') return word;
  floatBits[0] = word;
  return float[0]!;
}

/** The call that makes a device current, which comes before each of the others. */
export function bindSymbol(api: Api): string {
  return api === 'hip' ? DRIVER_CALLS.setDevice.hip : DRIVER_CALLS.setContext.cuda;
}

/** Text as C wants it. */
export function cString(value: string): Uint8Array {
  return Buffer.from(`${value}\0`);
}

/** The text before the first NUL. */
export function fromCString(bytes: Uint8Array): string {
  const end = bytes.indexOf(0);
  return new TextDecoder().decode(end < 0 ? bytes : bytes.subarray(0, end));
}

/** Checked calls: types follow from the table, and statuses become errors here and nowhere else. */
export class Caller<Table extends Record<string, Row>> {
  constructor(
    readonly library: Library<Table>,
    readonly errorFor: (symbol: string, status: number) => GpuError,
    readonly native: NativeContext = new (addon().Context)(0, 0, 0),
  ) {}

  call<Name extends keyof Table>(name: Name, ...inputs: Inputs<Table[Name]>): Outputs<Table[Name]> {
    return this.#outputs(name, this.#callNow(name, inputs));
  }

  /**
   * For a call whose first output is a handle. `release` names the call that gives it back, which the addon makes
   * if this thread ends while it still owns the handle.
   */
  callOwning<Name extends keyof Table>(
    name: Name,
    inputs: Inputs<Table[Name]>,
    release: keyof Table,
  ): Outputs<Table[Name]> {
    return this.#outputs(name, this.#callNow(name, inputs, this.library.addressOf(release)));
  }

  /** Gives the status alone, for a call where one that is not success is an answer. */
  status<Name extends keyof Table>(name: Name, ...inputs: Inputs<Table[Name]>): number {
    return this.#callNow(name, inputs)[0]!;
  }

  /** Calls off the event loop. `release` is as for {@link callOwning}. */
  async callAsync<Name extends keyof Table>(
    name: Name,
    inputs: NumberInputs<Table[Name]>,
    release?: keyof Table,
  ): Promise<Outputs<Table[Name]>> {
    const { words, outputs } = this.#encode(name, inputs);
    const releaser = release === undefined ? 0 : this.library.addressOf(release);
    return this.#outputs(
      name,
      await this.native.callAsync(this.library.addressOf(name), words, outputs, releaser),
    );
  }

  #callNow(name: keyof Table, inputs: readonly unknown[], releaser = 0): Float64Array {
    const values = inputs.map((input) => (typeof input === 'string' ? cString(input) : input));
    const { words, outputs } = this.#encode(name, values);
    const result = this.native.call(this.library.addressOf(name), words, outputs, releaser);
    // The buffers must stay reachable until the call has returned.
    values.length = 0;
    return result;
  }

  #parameters(name: keyof Table): readonly Parameter[] {
    const row: Row = this.library.table[name]!;
    return (this.library.api === 'cuda' && row.cudaParameters) || row.parameters;
  }

  #encode(name: keyof Table, inputs: readonly unknown[]): { words: Float64Array; outputs: number } {
    const parameters = this.#parameters(name);
    const words = new Float64Array(parameters.length);
    let outputs = 0;
    let next = 0;
    parameters.forEach((type, index) => {
      if (type.endsWith('*')) outputs |= 1 << index;
      else if (type !== 'null') {
        const input = inputs[next++] as number | Uint8Array;
        words[index] = typeof input === 'number' ? input : addon().addressOf(input);
      }
    });
    return { words, outputs };
  }

  #outputs<Name extends keyof Table>(name: Name, result: Float64Array): Outputs<Table[Name]> {
    const { returns }: Row = this.library.table[name]!;
    const [status = 0, bound, returned] = result;
    if (!bound) throw this.errorFor(bindSymbol(this.library.api), status);
    if (returns === 'pointer') return [returned] as Outputs<Table[Name]>;
    if (returns === undefined && status !== 0) throw this.errorFor(this.library.symbolOf(name), status);
    return this.#parameters(name).flatMap((type, index) =>
      type.endsWith('*') ? [decode(type, result[index + 3]!)] : [],
    ) as Outputs<Table[Name]>;
  }
}
