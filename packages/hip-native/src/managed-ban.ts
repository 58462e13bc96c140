import { readSystemFile } from '@gpu/core/files';
import { loadedAddon } from './addon.js';

/** The variable that bans managed memory on real GPUs. */
export const BAN_VARIABLE = 'GPU_SDK_FORBID_MANAGED';

function isOn(value: string | undefined): boolean {
  return Boolean(value) && value !== '0';
}

function startedUnderBan(): boolean {
  const prefix = `${BAN_VARIABLE}=`;
  const variables = readSystemFile('/proc/self/environ').split('\0');
  return variables.some((entry) => entry.startsWith(prefix) && isOn(entry.slice(prefix.length)));
}

let banned: boolean | undefined;

/** Whether the ban has ever held. A worker thread's `process.env` is a copy, which the addon does not see. */
export function managedIsBanned(): boolean {
  banned ??= startedUnderBan();
  banned ||= Boolean(loadedAddon()?.forbidsManaged()) || isOn(process.env[BAN_VARIABLE]);
  return banned;
}
