import { hasWgpMode } from '../amd/kernel-descriptor.js';
import { amdSpills } from '../amd/spills.js';
import type { LogContext, LoggedKernel } from './log-context.js';

const LDS = 'LDS Size [bytes/block]';
const SCRATCH = 'ScratchSize [bytes/lane]';
/** Clang puts `remark:` after the source position, and the linker and `llc` before it. */
const REMARK =
  /(:\d{1,9}:\d{1,9}|remark): +(?:remark: +)?(Function Name|(?:Total)?SGPRs|[VA]GPRs|[SV]GPRs Spill|Dynamic Stack|(?:ScratchSize|Occupancy|LDS Size) \[\w+\/\w+\]): ([\w$.]+)/;

interface Remarks {
  name: string;
  line: number;
  stated: Record<string, number | string>;
  mixed: boolean;
}

/** Reads what `-Rpass-analysis=kernel-resource-usage` prints: a line for each field, tied together by a source position. */
export class RemarksLog {
  private readonly functions: Remarks[] = [];
  private readonly byPosition = new Map<string, Remarks>();

  constructor(private readonly context: LogContext) {}

  readLine(text: string, line: number): void {
    const match = REMARK.exec(text);
    if (!match) return;
    const [, lineAndColumn = '', field = '', value = ''] = match;
    const position = text.slice(text.lastIndexOf(' ', match.index) + 1, match.index) + lineAndColumn;
    if (field === 'Function Name') {
      const remarks = { name: value, line, stated: {}, mixed: false };
      this.functions.push(remarks);
      this.byPosition.set(position, remarks);
      return;
    }
    const remarks = this.byPosition.get(position);
    if (!remarks) return;
    remarks.mixed ||= field in remarks.stated;
    remarks.stated[field] = /^\d+$/.test(value) ? Number(value) : value;
  }

  kernels(): LoggedKernel[] {
    const kernels = this.functions.flatMap((remarks) => this.describe(remarks) ?? []);
    if (kernels.some(({ arch }) => arch === '')) {
      this.context.problems.push({
        code: 'unknown-log-architecture',
        message:
          'the remarks do not say which architecture they are for; build for one at a time, and name it with --arch (the option logArch)',
      });
    } else if (this.hasDifferingNamesakes()) {
      this.context.problems.push({
        code: 'unknown-log-architecture',
        message:
          'a kernel is reported more than once, with other figures; if the build is for several architectures, all are wrongly taken as one, so build for one at a time',
      });
    }
    return kernels;
  }

  /** The only sign of a build for several architectures, in a log with no commands. */
  private hasDifferingNamesakes(): boolean {
    const seen = new Map<string, string>();
    return this.functions.some(({ name, line, stated }) => {
      if (!(LDS in stated) || this.context.command('gfx', line)) return false;
      const figures = JSON.stringify(stated);
      if (!seen.has(name)) seen.set(name, figures);
      return seen.get(name) !== figures;
    });
  }

  private describe(remarks: Remarks): LoggedKernel | void {
    const { name, line, stated, mixed } = remarks;
    if (mixed) return this.context.skipMixed(remarks);
    // Older compilers report on device functions too, with every field but this one.
    if (!(LDS in stated) && 'VGPRs Spill' in stated && remarks !== this.functions.at(-1)) return undefined;
    const { VGPRs: registers, AGPRs: agprs = 0, [LDS]: staticShared, [SCRATCH]: scratchBytes } = stated;
    const sgprs = stated.TotalSGPRs ?? stated.SGPRs;
    if (
      typeof registers !== 'number' ||
      typeof agprs !== 'number' ||
      typeof sgprs !== 'number' ||
      typeof staticShared !== 'number' ||
      typeof scratchBytes !== 'number'
    ) {
      return this.context.skip(remarks, 'its remarks are incomplete, or give no number');
    }
    const target = this.context.target('gfx', line);
    const command = hasWgpMode(target.arch) ? this.context.command('gfx', line) : undefined;
    return {
      name,
      ...target,
      registers,
      agprs,
      sgprs,
      staticShared,
      ...(command && { waveSize: command.wave64 ? 64 : 32, cuMode: command.cuMode }),
      scratchBytes,
      ...amdSpills(Number(stated['VGPRs Spill']) || 0, Number(stated['SGPRs Spill']) || 0),
      stated,
    };
  }
}
