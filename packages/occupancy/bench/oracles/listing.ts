import { execFileSync } from 'node:child_process';

/** A kernel as a vendor's tool lists it. */
export interface Listed {
  name: string;
  target: string;
  stated: Record<string, unknown>;
}

/** What a tool prints. */
export function output(tool: string, args: string[], options: { cwd?: string; input?: string } = {}): string {
  return execFileSync(tool, args, {
    ...options,
    encoding: 'utf8',
    maxBuffer: 2 ** 29 - 24,
    timeout: 600_000,
    stdio: 'pipe',
  });
}

function line({ name, target, stated }: Listed): string {
  const fields = Object.entries(stated).map(([key, value]) => `${key}=${String(value)}`);
  return `${target} ${name} ${fields.sort().join(' ')}`;
}

/** The kernels that one list has and the other lacks. A library may hold a kernel several times, and each counts. */
export function differences(ours: Listed[], theirs: Listed[]): string[] {
  const surplus = new Map<string, number>();
  for (const text of ours.map(line)) surplus.set(text, (surplus.get(text) ?? 0) + 1);
  for (const text of theirs.map(line)) surplus.set(text, (surplus.get(text) ?? 0) - 1);
  return [...surplus].flatMap(([text, count]) =>
    Array<string>(Math.abs(count)).fill(`only ${count > 0 ? 'ours' : 'theirs'}: ${text}`),
  );
}
