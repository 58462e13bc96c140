import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '@gpu/core';
import { readSystemFile } from '@gpu/core/files';

/** Marks each process that a launcher starts. Their descendants inherit it, even those that leave their session. */
export const MARK_VARIABLE = 'GPU_SDK_COTENANT_MARK';

const KILL_TIMEOUT_MS = 5000;

/** `born` is in ticks since boot. A process that has ended gives nothing, even while it waits to be reaped. */
export function lineageOf(pid: number): { parent: number; born: number } | undefined {
  const stat = readSystemFile(`/proc/${pid}/stat`);
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  const [state, parent, threads, born] = [fields[0], fields[1], fields[17], fields[19]];
  const ended = stat === '' || ((state === 'Z' || state === 'X') && Number(threads) <= 1);
  return ended ? undefined : { parent: Number(parent), born: Number(born) };
}

/** The processes that carry a mark or were adopted, and their descendants. */
export class Family {
  /** With the time of birth, since ids are used again. */
  readonly #known = new Map<number, number>();
  #elders = new Set<number>();

  /** @param since - No member was born before this, so older processes are never looked into. */
  constructor(
    private readonly mark: string,
    private readonly since: number,
  ) {}

  /** For a process that may clear its environment. */
  adopt(pid: number, born: number): void {
    this.#known.set(pid, born);
  }

  members(): number[] {
    const pids = readdirSync('/proc').map(Number).filter(Number.isInteger);
    this.#elders = new Set(pids.filter((pid) => this.#elders.has(pid)));
    const young = new Map<number, { parent: number; born: number }>();
    for (const pid of pids) {
      const lineage = this.#elders.has(pid) || pid === process.pid ? undefined : lineageOf(pid);
      if (lineage && lineage.born < this.since) this.#elders.add(pid);
      else if (lineage) young.set(pid, lineage);
    }
    const marked = (pid: number): boolean =>
      `\0${readSystemFile(`/proc/${pid}/environ`)}`.includes(`\0${MARK_VARIABLE}=${this.mark}`);
    const members = new Set(
      [...young].flatMap(([pid, { born }]) => (this.#known.get(pid) === born || marked(pid) ? pid : [])),
    );
    for (const member of members) {
      this.adopt(member, young.get(member)!.born);
      for (const [pid, { parent }] of young) if (parent === member) members.add(pid);
    }
    return [...members];
  }

  /** Asks them all to end, and kills those that are left after `graceMs`. */
  async end(graceMs: number): Promise<void> {
    const start = performance.now();
    const asked = new Set<number>();
    for (let members = this.members(); members.length > 0; members = this.members()) {
      const lateMs = performance.now() - start - graceMs;
      // What SIGKILL cannot end is stuck in a driver, and goes when that lets it.
      if (lateMs > KILL_TIMEOUT_MS) return;
      for (const pid of members) {
        // It may have just ended.
        if (lateMs >= 0 || !asked.has(pid))
          attempt(() => process.kill(pid, lateMs >= 0 ? 'SIGKILL' : 'SIGTERM'));
        asked.add(pid);
      }
      await sleep(10);
    }
  }
}
