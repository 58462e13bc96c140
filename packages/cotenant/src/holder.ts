/** The process that opens the device for a launcher, so that a driver that hangs or crashes can be ended. */
import { serve } from '@gpu/core/worker';
import {
  endWithParent,
  GpuError,
  openDevice,
  type BackendOptions,
  type Device,
  type DeviceInfo,
} from '@gpu/hip-native';
import type { Hold, HoldOutcome } from './hold/hold.js';
import { occupy } from './hold/occupy.js';
import { planHold, type HoldPlan } from './hold/plan.js';
import type { HoldRequest } from './hold/request.js';
import { SOME_SHARED_BYTES, visitUnits } from './hold/visit.js';
import { modelGroups, type ModelGroups } from './launch/usable-units.js';
import { partition } from './partition/partition.js';

/** How often a hold is taken before the program starts, if the driver keeps moving it. */
const MOST_TRIES = 3;

/** What the holder does for its launcher. */
export class HolderService {
  #device!: Device;
  #hold!: Hold;
  #warnings: string[] = [];

  async open(choice: Pick<BackendOptions, 'backend' | 'fallback'>): Promise<DeviceInfo> {
    this.#device = await openDevice(choice);
    return this.#device.info;
  }

  plan(request: HoldRequest): Promise<HoldPlan> {
    return planHold(this.#device, request, {});
  }

  groups(): Promise<ModelGroups | undefined> {
    return modelGroups(this.#device);
  }

  /** The ids of the units that a kernel of this process gets onto. */
  visit(): Promise<number[]> {
    return visitUnits(this.#device, { sharedBytes: 0 });
  }

  /** Makes a partition, and gives the ids of the units that it lacks. */
  async partition(units: number): Promise<readonly number[]> {
    using made = await partition(this.#device, { units, onWarning: () => {} });
    return made.lost;
  }

  /** Takes the units, and says whether a kernel with no shared memory is kept out of them, if that could be tested. */
  async hold(request: HoldRequest): Promise<{ units: readonly number[]; keepsOutAll?: boolean }> {
    const { mayStall, pools } = await this.plan(request);
    if (mayStall && request.maxOccupancy === 1) {
      // The test's kernels would wait for this hold, so they are run beside a hold of one unit.
      const roomy = pools.find((pool) => pool.length > 1);
      const tested = roomy && (await this.hold({ ...request, units: 1, placement: [roomy[0]!] }));
      if (tested) await this.release();
      return { units: (await this.#take(request)).units, keepsOutAll: tested?.keepsOutAll };
    }
    for (let tries = 1; ; tries++) {
      const hold = await this.#take(request);
      const { units } = hold;
      const keepsOut = async (sharedBytes: number): Promise<boolean> =>
        !(await visitUnits(this.#device, { sharedBytes, held: units })).some((unit) => units.includes(unit));
      const keepsOutAll = await keepsOut(0);
      const sound = keepsOutAll || request.maxOccupancy > 1 || (await keepsOut(SOME_SHARED_BYTES));
      // A hold whose lease has run out is reported as that, at the first renewal.
      if (!hold.active || (sound && !hold.moved)) return { units, keepsOutAll };
      if (hold.moved && tries === MOST_TRIES) return { units: hold.units };
      if ((await hold.release()).moved && tries < MOST_TRIES) continue;
      throw new GpuError(
        'unsupported',
        'The hold keeps nothing out: a kernel with shared memory ran on its units.',
        {
          remedy: '`gpu check --only cotenant` shows more.',
        },
      );
    }
  }

  /** Says whether the hold is still there, and gives its warnings so far. */
  renew(): { active: boolean; warnings: string[] } {
    this.#hold.renew();
    return { active: this.#hold.active, warnings: this.#warnings };
  }

  async release(): Promise<HoldOutcome & { units: readonly number[] }> {
    return { ...(await this.#hold.release()), units: this.#hold.units };
  }

  async #take(request: HoldRequest): Promise<Hold> {
    const warnings = (this.#warnings = [] as string[]);
    return (this.#hold = await occupy(this.#device, {
      ...request,
      onWarning: (text) => warnings.push(text),
    }));
  }
}

serve(new HolderService(), endWithParent);
