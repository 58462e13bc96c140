import { readFileSync } from 'node:fs';
import { loadedAddon } from './addon.js';

/** The variable that bans managed memory on real GPUs. */
export const BAN_VARIABLE = 'GPU_SDK_FORBID_MANAGED';

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== '0';
}

function startedUnderBan(): boolean {
  try {
    const variables = readFileSync('/proc/self/environ', 'latin1').split('\0');
    const prefix = `${BAN_VARIABLE}=`;
    return variables.some((entry) => entry.startsWith(prefix) && isOn(entry.slice(prefix.length)));
  } catch {
    return false;
  }
}

let banned: boolean | undefined;

/** Whether the ban has ever held. A worker thread's `process.env` is a copy, which the addon does not see. */
export function managedIsBanned(): boolean {
  banned ??= startedUnderBan();
  banned ||= Boolean(loadedAddon()?.forbidsManaged()) || isOn(process.env[BAN_VARIABLE]);
  return banned;
}
