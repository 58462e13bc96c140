import { readFileSync } from 'node:fs';
import { addon, loadedAddon } from './addon.js';

/**
 * For a process started by `fork`: has the kernel kill it when its parent ends, however that happens. Listening
 * for `disconnect` is not enough, since a process that is stuck in a driver never hears it.
 */
export function endWithParent(): void {
  addon().endWithParent();
  // The parent may have ended before that call.
  if (process.send && !process.connected) process.exit(1);
  process.once('disconnect', () => process.exit());
}

const ban = 'GPU_SDK_FORBID_MANAGED';

function startedUnderBan(): boolean {
  try {
    const variables = readFileSync('/proc/self/environ', 'latin1').split('\0');
    return variables.some(
      (entry) => entry.startsWith(`${ban}=`) && !['', '0'].includes(entry.slice(ban.length + 1)),
    );
  } catch {
    return false;
  }
}

/**
 * The environment for a child that uses the GPU: `process.env`, with the ban on managed memory kept if this
 * process was ever under it, even where the variable was since deleted or a worker thread was given none.
 */
export function childEnvironment(): NodeJS.ProcessEnv {
  const banned = startedUnderBan() || loadedAddon()?.forbidsManaged();
  return banned ? { ...process.env, [ban]: '1' } : { ...process.env };
}
