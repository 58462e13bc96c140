import { readFileSync } from 'node:fs';

/** Whether a process is still running. A zombie is not: it has ended, and only waits to be reaped. */
export function isRunning(pid: number): boolean {
  try {
    return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
