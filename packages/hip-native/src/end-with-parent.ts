import { addon } from './addon.js';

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
