import { WorkerProcess } from '@gpu/core/worker';
import { childEnvironment } from '@gpu/hip-native';
import type * as service from './service.js';

/** The process in which devices are listed and checks run. */
export type CheckWorker = WorkerProcess<typeof service>;

/** Set in the worker's environment, so that a module that runs checks as it is imported cannot recurse. */
export const WORKER_MARK = 'GPU_SDK_CHECK_WORKER';

/** The flags that let this process import its modules, such as `--import tsx`; not those that start a debugger. */
function loaderFlags(): string[] {
  return process.execArgv.flatMap((flag, index, all) => {
    if (/^(--import|--require|-r|--loader|--experimental-loader)$/.test(flag)) return [flag, all[index + 1]!];
    return /^--(import=|require=|loader=|experimental-(loader=|strip|transform))/.test(flag) ? [flag] : [];
  });
}

export function startWorker(onOutput?: (text: string) => void): CheckWorker {
  return new WorkerProcess(new URL('./worker.js', import.meta.url), {
    env: { ...childEnvironment(), [WORKER_MARK]: '1' },
    execArgv: loaderFlags(),
    onOutput,
  });
}
