// The Firefox profiler's demangler. Its own loader needs a bundler that imports WebAssembly, so the build
// embeds the module, and this file calls it. It relies on the module's insides, so package.json pins the version.
import base64 from 'gecko-profiler-demangle/index_bg.wasm';

interface Exports {
  memory: WebAssembly.Memory;
  __wbindgen_malloc(bytes: number, alignment: number): number;
  __wbindgen_free(address: number, bytes: number, alignment: number): void;
  demangle_any(address: number, bytes: number): [address: number, bytes: number];
}

const HEADER_BYTES = 8;
const MEMORY_SECTION = 5;
/** In pages of 64 KiB, as one byte of LEB128. */
const MAX_PAGES = 96;

/**
 * Gives the module's memory a maximum. Substitutions let a short name stand for gigabytes of text, and with
 * this such a name traps early.
 */
function withMemoryLimit(wasm: string): string {
  for (let start = HEADER_BYTES; ;) {
    let [at, size] = [start + 1, 0];
    for (let shift = 0, byte = 0x80; byte & 0x80; shift += 7) {
      byte = wasm.charCodeAt(at++);
      size |= (byte & 0x7f) << shift;
    }
    if (wasm.charCodeAt(start) === MEMORY_SECTION) {
      const oneLimitedMemory = String.fromCharCode(
        MEMORY_SECTION,
        4,
        1,
        1,
        wasm.charCodeAt(at + 2),
        MAX_PAGES,
      );
      return wasm.slice(0, start) + oneLimitedMemory + wasm.slice(at + size);
    }
    start = at + size;
  }
}

type Demangler = (name: string) => string;

/** A function that demangles a name, or gives it back as it is. */
export async function compileDemangler(): Promise<Demangler> {
  const binary = withMemoryLimit(atob(base64));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  const module = await WebAssembly.compile(bytes);
  const imports = { './index_bg.js': { __wbindgen_init_externref_table(): void {} } };
  const start = (): Exports => new WebAssembly.Instance(module, imports).exports as unknown as Exports;
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

  let wasm = start();
  return (name) => {
    try {
      const input = encoder.encode(name);
      const address = wasm.__wbindgen_malloc(input.length, 1);
      new Uint8Array(wasm.memory.buffer).set(input, address);
      const [output, length] = wasm.demangle_any(address, input.length);
      const text = decoder.decode(new Uint8Array(wasm.memory.buffer, output, length));
      wasm.__wbindgen_free(output, length, 1);
      return text;
    } catch {
      wasm = start();
      return name;
    }
  };
}
