import { addon } from './addon.js';
import { BAN_VARIABLE, managedIsBanned } from './managed-ban.js';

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

/**
 * The environment for a child that uses the GPU: `env`, with the ban on managed memory kept if this
 * process was ever under it, even where the variable was since deleted or a worker thread was given none.
 */
export function childEnvironment(env: NodeJS.ProcessEnv = process.env): NodeJS.ProcessEnv {
  return managedIsBanned() ? { ...env, [BAN_VARIABLE]: '1' } : { ...env };
}
