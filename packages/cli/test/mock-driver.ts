import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { libraryPath } from '../../emulator/src/library.js';
import { DRIVER_CALLS } from '../../hip-native/src/driver/calls.js';

const outputs = { 'int*': 'int', 'size*': 'long', 'float*': 'float', 'pointer*': 'long' };
const words = Array.from({ length: 11 }, (_, at) => `a${at}`);

const preamble = `
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
static void record(const char* name) {
  FILE* log = fopen(getenv("MOCK_DRIVER_LOG"), "a");
  fprintf(log, "%s\\n", name);
  fclose(log);
}
static void* emulated(const char* name) {
  static void* library = dlopen(${JSON.stringify(libraryPath())}, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  return dlsym(library, name);
}`;

/** HIP's calls go on to the emulator, so that whole runs work. With MOCK_DRIVER_LOCKS, pinning locks pages. */
function hipBody(symbol: string): string {
  const call = `((long (*)(${words.map(() => 'long').join()}))emulated("${symbol}"))(${words.join()})`;
  if (symbol !== 'hipHostMalloc') return `return ${call};`;
  return `int status = ${call};
    if (!status && getenv("MOCK_DRIVER_LOCKS")) mlock(*(void**)a0, a1);
    return status;`;
}

/** CUDA's calls succeed, and answer 1 to everything but the attributes of modes. */
function cudaBody(symbol: string, parameters: readonly string[]): string {
  if (symbol === 'cuGetErrorName') return 'return 1;';
  if (symbol === 'cuDeviceGetAttribute')
    return '*(int*)a0 = (int)a1 != 17 && (int)a1 != 20 && (int)a1 != 133; return 0;';
  return `${parameters.map((type, at) => (outputs[type] ? `*(${outputs[type]}*)a${at} = 1;` : '')).join('')} return 0;`;
}

/** Lets a test choose answers through the environment; {@link buildMockDriver} lists the variables. */
function override(name: string, symbol: string): string {
  const refusal = `if (const char* status = getenv("MOCK_STATUS_${name}") ?: getenv("MOCK_STATUS_${symbol}")) return atoi(status);`;
  if (name === 'deviceName' || name === 'devicePciBusId') {
    return `${refusal} if (const char* text = getenv("MOCK_${name}")) return snprintf((char*)a0, (int)a1, "%s", text) < 0;`;
  }
  if (name === 'contextRetain') {
    return `${refusal} const char* lock = getenv("MOCK_EXCLUSIVE");
      if (lock && flock(open(lock, O_RDWR | O_CREAT | O_CLOEXEC, 0600), LOCK_EX | LOCK_NB)) return 46;`;
  }
  if (name !== 'deviceAttribute') return refusal;
  return `char variable[40];
    sprintf(variable, "MOCK_ATTRIBUTE_%d", (int)a1);
    if (const char* value = getenv(variable)) return *value == '?' ? 1 : (*(int*)a0 = atoi(value), 0);`;
}

/**
 * Builds a driver that passes for a real one, since it lacks the emulator's marker. It appends the name of each
 * call that allocates or loads anything to the file MOCK_DRIVER_LOG.
 *
 * `MOCK_STATUS_contextRetain=46` fails a row of the driver table, or a vendor's symbol.
 * `MOCK_ATTRIBUTE_20=3` answers an attribute, and
 * `?` refuses it as unknown. `MOCK_deviceName` and `MOCK_devicePciBusId` give those texts. With
 * `MOCK_EXCLUSIVE=FILE`, a process that has made a CUDA context keeps all others out until it ends.
 */
export function buildMockDriver(api: 'hip' | 'cuda', folder: string): string {
  const functions = Object.entries(DRIVER_CALLS).flatMap(([name, row]) => {
    if (!row[api] || row.optional?.includes(api)) return [];
    const note = /Alloc|managed|moduleLoad/.test(name) ? `record("${name}");` : '';
    const body = api === 'hip' ? hipBody(row[api]) : cudaBody(row[api], row.cudaParameters ?? row.parameters);
    return `extern "C" long ${row[api]}(${words.map((word) => `long ${word}`).join()}) { ${note} ${override(name, row[api])} ${body} }`;
  });
  const path = join(folder, `libmock-${api}.so`);
  execFileSync(process.env.CXX ?? 'c++', ['-x', 'c++', '-', '-shared', '-fPIC', '-w', '-ldl', '-o', path], {
    input: [preamble, ...functions].join('\n'),
  });
  return path;
}
