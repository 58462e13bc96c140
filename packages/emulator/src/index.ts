export { compileKernels, type CompileOptions, type Compiled } from './compile.js';
export { faults } from './faults.js';
export { compilerIdentity } from './host-compiler.js';
export { emulatorArch, libraryPath } from './library.js';
export { checkSettings } from './settings.js';
export { kernelSymbols } from './symbols.js';
