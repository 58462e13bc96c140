import { GpuError } from '@gpu/core';
import { addon, lastResult, type NativeContext } from '../addon.js';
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

/** What a row means for each call, worked out at the first. */
interface Plan {
  readonly address: number;
  readonly returns: Row['returns'];
  readonly words: Float64Array;
  /** Which word each input goes to. */
  readonly inputs: readonly number[];
  /** Which words the callee writes: as a list, and as the bits that the addon takes. */
  readonly outputs: readonly { readonly index: number; readonly type: Parameter }[];
  readonly outputBits: number;
}

function planOf<Table extends Record<string, Row>>(library: Library<Table>, name: keyof Table): Plan {
  const row: Row = library.table[name]!;
  const types = (library.api === 'cuda' && row.cudaParameters) || row.parameters;
  const parameters = types.map((type, index) => ({ type, index })).filter(({ type }) => type !== 'null');
  const outputs = parameters.filter(({ type }) => type.endsWith('*'));
  return {
    address: library.addressOf(name),
    returns: row.returns,
    words: new Float64Array(types.length),
    inputs: parameters.filter((parameter) => !outputs.includes(parameter)).map(({ index }) => index),
    outputs,
    outputBits: outputs.reduce((bits, { index }) => bits | (1 << index), 0),
  };
}

/** Writes the inputs into the plan's words. A string is replaced by its bytes, which `inputs` then keeps reachable. */
function encode(plan: Plan, inputs: unknown[]): Float64Array {
  for (let at = 0; at < plan.inputs.length; at++) {
    if (typeof inputs[at] === 'string') inputs[at] = cString(inputs[at] as string);
    const input = inputs[at] as number | Uint8Array;
    plan.words[plan.inputs[at]!] = typeof input === 'number' ? input : addon().addressOf(input);
  }
  return plan.words;
}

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
  readonly #plans = new Map<keyof Table, Plan>();
  #inUse: unknown[] | undefined;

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
    return this.#outputs(name, this.#callNow(name, [...inputs], this.library.addressOf(release)));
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
    const plan = this.#plan(name);
    const releaser = release === undefined ? 0 : this.library.addressOf(release);
    const result = await this.native
      .callAsync(plan.address, encode(plan, inputs), plan.outputBits, releaser)
      .catch((cause: unknown) => {
        throw new GpuError(
          'out-of-resources',
          `No thread could be started for ${this.library.symbolOf(name)}.`,
          {
            cause,
            remedy: "Raise the limit on threads: `ulimit -u`, or the container's `pids.max`.",
          },
        );
      });
    return this.#outputs(name, result);
  }

  #callNow(name: keyof Table, inputs: unknown[], releaser = 0): Float64Array {
    const plan = this.#plan(name);
    // The buffers must stay reachable until the call has returned.
    this.#inUse = inputs;
    this.native.call(plan.address, encode(plan, this.#inUse), plan.outputBits, releaser, lastResult);
    this.#inUse = undefined;
    return lastResult;
  }

  #plan(name: keyof Table): Plan {
    let plan = this.#plans.get(name);
    if (!plan) this.#plans.set(name, (plan = planOf(this.library, name)));
    return plan;
  }

  #outputs<Name extends keyof Table>(name: Name, result: Float64Array): Outputs<Table[Name]> {
    const { returns, outputs } = this.#plan(name);
    const status = result[0]!;
    if (!result[1]) throw this.errorFor(bindSymbol(this.library.api), status);
    if (returns === 'pointer') return [result[2]] as Outputs<Table[Name]>;
    if (returns === undefined && status !== 0) throw this.errorFor(this.library.symbolOf(name), status);
    return outputs.map(({ type, index }) => decode(type, result[index + 3]!)) as Outputs<Table[Name]>;
  }
}
