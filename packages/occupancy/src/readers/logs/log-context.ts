import { parseTarget, type Target } from '@gpu/core/binary';
import type { Problem } from '../scan.js';
import type { KernelInfo } from '../kernel-info.js';

export type LoggedKernel = Omit<KernelInfo, 'origin'>;

/** A compiler's command line, as a verbose build echoes it. */
interface Command {
  line: number;
  targets: Target[];
  wave64: boolean;
  cuMode: boolean;
}

const TARGET_FLAG = /(?:offload-arch|amdgpu-target|mcpu|-arch|gpu-architecture)[= ]"?([\w:+,-]+)/g;
const NO_TARGET = { arch: '', target: '' };

function targetOf(text: string): Target | undefined {
  const [target, arch] = /^(sm_\d+)[af]?$/.exec(text) ?? [];
  return target && arch ? { arch, target } : parseTarget(text);
}

/** What the readers of a log share: the command lines seen in it, and what had to be left out. */
export class LogContext {
  readonly problems: Problem[] = [];
  private readonly commands: Command[] = [];

  constructor(private readonly fallbackArch = '') {}

  readLine(text: string, line: number): void {
    if (!text.includes('gfx') && !text.includes('sm_')) return;
    const names = new Set([...text.matchAll(TARGET_FLAG)].flatMap(([, list = '']) => list.split(',')));
    const targets = [...names].flatMap((name) => targetOf(name) ?? []);
    if (targets.length === 0) return;
    this.commands.push({
      line,
      targets,
      wave64: text.includes('-mwavefrontsize64'),
      cuMode: text.includes('-mcumode'),
    });
  }

  /** The last command for this vendor before a line. */
  command(vendor: 'sm_' | 'gfx', line: number): Command | undefined {
    return this.commands.findLast(
      (command) => command.line < line && command.targets[0]?.arch.startsWith(vendor),
    );
  }

  /** The target of a kernel whose own lines name none. It is empty if unknown, or one of several. */
  target(vendor: 'sm_' | 'gfx', line: number): Target {
    const targets = this.command(vendor, line)?.targets ?? [targetOf(this.fallbackArch) ?? NO_TARGET];
    const [first = NO_TARGET] = targets;
    if (!first.arch.startsWith(vendor) || targets.some(({ arch }) => arch !== first.arch)) return NO_TARGET;
    return targets.length === 1 ? first : { arch: first.arch, target: first.arch };
  }

  skip({ name, line }: { name: string; line: number }, reason: string): void {
    this.problems.push({ code: 'incomplete-log', message: `line ${line}: ${name} is left out: ${reason}` });
  }

  skipMixed(kernel: { name: string; line: number }): void {
    this.skip(kernel, "its lines are mixed with another job's (build with Ninja, `make -O` or one job)");
  }
}
