import { GpuError, openDevice, type BackendOptions, type Device, type DeviceInfo } from '@gpu/hip-native';
import type { Hold, HoldOutcome } from '../hold/hold.js';
import { occupy } from '../hold/occupy.js';
import { planHold, type HoldPlan } from '../hold/plan.js';
import { requireRoom, type HoldRequest } from '../hold/request.js';
import { SOME_SHARED_BYTES, visitUnits } from '../hold/visit.js';

/** What the holder's process does for its launcher. Arguments and results are plain data. */
export class HolderService {
  #device!: Device;
  #hold!: Hold;

  async open(choice: Pick<BackendOptions, 'backend' | 'fallback'>): Promise<DeviceInfo> {
    this.#device = await openDevice(choice);
    return this.#device.info;
  }

  plan(request: HoldRequest): Promise<HoldPlan> {
    requireRoom(request, this.#device.info, 0);
    return planHold(this.#device, request, {});
  }

  /** Takes the units, and says whether a kernel with no shared memory is kept out of them. */
  async hold(request: HoldRequest): Promise<{ units: readonly number[]; keepsOutAll: boolean }> {
    this.#hold = await occupy(this.#device, request);
    const { units } = this.#hold;
    const freeUnits = this.#device.info.units - units.length;
    const keepsOut = async (sharedBytes: number): Promise<boolean> =>
      !(await visitUnits(this.#device, { sharedBytes, freeUnits })).some((unit) => units.includes(unit));
    const keepsOutAll = await keepsOut(0);
    const sound = keepsOutAll || request.maxOccupancy > 1 || (await keepsOut(SOME_SHARED_BYTES));
    // A hold whose lease has run out is reported as that, at the first renewal.
    if (sound || !this.#hold.active) return { units, keepsOutAll };
    await this.#hold.release();
    throw new GpuError(
      'unsupported',
      'The hold keeps nothing out: a kernel with shared memory ran on its units.',
      {
        remedy: '`gpu check --only cotenant` shows more.',
      },
    );
  }

  /** Says whether the hold is still there. */
  renew(): Promise<boolean> {
    this.#hold.renew();
    return Promise.resolve(this.#hold.active);
  }

  async release(): Promise<HoldOutcome & { units: readonly number[] }> {
    return { ...(await this.#hold.release()), units: this.#hold.units };
  }
}

export interface Question<Method extends keyof HolderService = keyof HolderService> {
  readonly id: number;
  readonly method: Method;
  readonly argument: Parameters<HolderService[Method]>[0];
}

export interface Answer {
  readonly id: number;
  readonly value?: unknown;
  readonly error?: { name: string; code?: string; message: string };
}
