import { messageOf } from '@gpu/core';
import { openNativeLibrary, type NativeLibrary } from '@gpu/hip-native';
import { derive, Unknown, type Fact } from './monitor.js';
import { NVML, NVML_CALLS, NVML_LAYOUTS, NVML_STATUSES, type NvmlParameter } from './nvml-tables.js';

export type NvmlCall = keyof typeof NVML_CALLS;

const TEXT_BYTES = 96;

/** Checked calls into NVML. One that fails gives an {@link Unknown}, and never throws. */
export class Nvml {
  /** The faults of a GPU that calls have reported. */
  readonly alarms = new Set<string>();

  private constructor(private readonly library: NativeLibrary) {}

  /** NVML comes with the driver, on the loader's own path. It is never shut down, since it counts its users. */
  static open(): Fact<Nvml> {
    try {
      return new Nvml(openNativeLibrary(process.env.GPU_SDK_NVML_LIBRARY || 'libnvidia-ml.so.1'));
    } catch (error) {
      return new Unknown(`NVML did not load (${messageOf(error)})`);
    }
  }

  /** Gives the call's outputs. */
  call(name: NvmlCall, ...inputs: (number | string | Uint8Array)[]): Fact<number[]> {
    const outputs: Buffer[] = [];
    const values = NVML_CALLS[name].map((type: NvmlParameter) => {
      if (!type.endsWith('*')) return inputs.shift()!;
      // A zeroed word of 64 bits also reads rightly where only its lower half is written.
      outputs.push(Buffer.alloc(8));
      return outputs.at(-1)!;
    });
    const status = this.library.call(name, ...values) ?? NVML_STATUSES.NVML_ERROR_FUNCTION_NOT_FOUND!.status;
    return this.#refusal(status) ?? outputs.map((word) => Number(word.readBigUInt64LE()));
  }

  /** For a call with one output. */
  number(name: NvmlCall, ...inputs: (number | string)[]): Fact<number> {
    return derive(this.call(name, ...inputs), ([value]) => value!);
  }

  text(name: NvmlCall, device: number): Fact<string> {
    const bytes = Buffer.alloc(TEXT_BYTES);
    return derive(this.call(name, device, bytes, TEXT_BYTES), () => bytes.toString('latin1').split('\0')[0]!);
  }

  /** For a call that fills a struct whose first field is its version. */
  struct(name: NvmlCall, device: number, size: number, version: number): Fact<Buffer> {
    const struct = Buffer.alloc(size);
    struct.writeUInt32LE(version);
    return derive(this.call(name, device, struct), () => struct);
  }

  /** For a call that takes the room in a list, and gives its length and its items. */
  list(name: NvmlCall, inputs: number[], itemBytes: number, room: number): Fact<Buffer[]> {
    const [count, items] = [Buffer.alloc(4), Buffer.alloc(itemBytes * room)];
    count.writeUInt32LE(room);
    return derive(this.call(name, ...inputs, count, items), () =>
      Array.from({ length: Math.min(count.readUInt32LE(), room) }, (_, at) => items.subarray(at * itemBytes)),
    );
  }

  /** One of the `NVML_FI_` values, of those that are small whole numbers. Each has a status of its own. */
  field(device: number, id: number): Fact<number> {
    const { size, fieldId, valueType, nvmlReturn, value } = NVML_LAYOUTS.nvmlFieldValue_t;
    const field = Buffer.alloc(size);
    field.writeUInt32LE(id, fieldId);
    return derive(this.call('nvmlDeviceGetFieldValues', device, 1, field), () => {
      const isDouble = field.readUInt32LE(valueType) === NVML.NVML_VALUE_TYPE_DOUBLE;
      const refusal = this.#refusal(field.readUInt32LE(nvmlReturn));
      return refusal ?? (isDouble ? field.readDoubleLE(value) : field.readUInt32LE(value));
    });
  }

  #refusal(status: number): Unknown | undefined {
    if (status === 0) return undefined;
    const meaning = Object.values(NVML_STATUSES).find((one) => one.status === status);
    if (meaning?.alarm) this.alarms.add(meaning.words);
    return new Unknown(meaning?.words ?? `NVML gave the status ${status}`);
  }
}
