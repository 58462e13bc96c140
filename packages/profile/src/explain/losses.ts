import { getOrCreate, sumOf } from '@gpu/core';
import { contentionBound, heldInGroups, type ContentionBound, type ContentionQuery } from '@gpu/occupancy';
import type { ExtraRound, KernelResources, Loss, LossPlacement, ProfileCard } from '../profile.js';
import { stated } from '../stated.js';
import { shapeOf } from '../tally.js';
import { architectureOf } from './cards.js';
import { fitOf, type ModelledLaunch } from './fit.js';

const PLACEMENTS = ['packed', 'spread'] as const;

/** The most units of a card that are taken to be lost. */
const mostLost = ({ units = 0 }: ProfileCard): number => Math.floor(units / 2);

/** What a loss costs one launch. A field is absent where it depends on resources that are unknown. */
interface Cost {
  gainsRound?: boolean;
  slowdownAtMost?: number;
}

const boundWith = (query: ModelledLaunch['query'], held: readonly number[]): ContentionBound =>
  contentionBound({ ...query, held: query.cuMode ? held.map((units) => units * 2) : held });

/**
 * The bound for a recorded launch, where each of the card's `groups` has lost as many units as `held` says. There is
 * none if too little is known of the launch or the card.
 */
export function launchBound(
  launch: KernelResources & { name: string },
  card: ProfileCard,
  { held, dealtInTurn }: Pick<ContentionQuery, 'held' | 'dealtInTurn'>,
): ContentionBound | undefined {
  const modelled = fitOf({ ...launch, ...shapeOf(launch) }, card, architectureOf(card)).launch;
  return modelled?.isExact ? boundWith({ ...modelled.query, dealtInTurn }, held) : undefined;
}

/** Bounds for the launches of one card. */
export class CardLosses {
  readonly #card: ProfileCard;
  readonly #held = new Map<string, number[]>();

  constructor(card: ProfileCard) {
    this.#card = card;
  }

  #boundOf({ query }: ModelledLaunch, placement: LossPlacement, lostUnits: number): ContentionBound {
    const held = getOrCreate(this.#held, `${placement}${lostUnits}`, () =>
      heldInGroups({ arch: query.arch, groups: this.#card.groups! }, placement, lostUnits),
    );
    return boundWith(query, held);
  }

  costOf(launch: ModelledLaunch, placement: LossPlacement, lostUnits: number): Cost {
    const { query, isExact, blocksPerUnit } = launch;
    const { rounds, roundsWhenHeld, usableUnits, slowdownAtMost } = this.#boundOf(
      launch,
      placement,
      lostUnits,
    );
    if (isExact) return { gainsRound: roundsWhenHeld > rounds, slowdownAtMost };
    if (query.clusterSize) return {};
    // A unit holds any number of blocks up to the ceiling, so each is tried.
    const units = sumOf(query.groups, (size) => size);
    const growths = Array.from({ length: blocksPerUnit }, (_, fewer) => {
      const slots = query.gridSize / (blocksPerUnit - fewer);
      return Math.ceil(slots / usableUnits) / Math.ceil(slots / units);
    });
    const [least, most] = [Math.min(...growths), Math.max(...growths)];
    const isSure = least > 1 || most === 1;
    return { gainsRound: isSure ? most > 1 : undefined, slowdownAtMost: Math.max(most, slowdownAtMost) };
  }

  /** Each loss contains the smaller ones of its placement, so the first that costs a round can be found by halving. */
  #firstCostly(launch: ModelledLaunch, placement: LossPlacement): ExtraRound | undefined {
    let found: ExtraRound | undefined;
    for (let [least, most] = [1, mostLost(this.#card)]; least <= most;) {
      const lostUnits = (least + most) >> 1;
      const { rounds, roundsWhenHeld, slowdownAtMost } = this.#boundOf(launch, placement, lostUnits);
      if (roundsWhenHeld > rounds) {
        found = { lostUnits, placement, slowdownAtMost };
        most = lostUnits - 1;
      } else least = lostUnits + 1;
    }
    return found;
  }

  extraRound(launch: ModelledLaunch): ExtraRound | undefined {
    if (!launch.isExact) return undefined;
    const [first, second] = PLACEMENTS.flatMap(
      (placement) => this.#firstCostly(launch, placement) ?? [],
    ).sort((a, b) => a.lostUnits - b.lostUnits || b.slowdownAtMost! - a.slowdownAtMost!);
    if (!first) return undefined;
    return stated({
      lostUnits: first.lostUnits,
      placement: first.lostUnits === second?.lostUnits ? undefined : first.placement,
      slowdownAtMost: first.slowdownAtMost === Infinity ? undefined : first.slowdownAtMost,
    });
  }
}

/** A launch with its share of the time. */
export interface TimedLaunch {
  share: number;
  losses: CardLosses;
  launch?: ModelledLaunch;
}

/** A figure for a small part of the time would be taken for the whole program's. */
const LEAST_KNOWN = 0.5;

/** Whether `gainsRound` covers enough of the time to be shown. */
export const isTelling = ({ unknown }: Loss): boolean => 1 - unknown >= LEAST_KNOWN;

function lossOf(launches: readonly TimedLaunch[], lostUnits: number, placement: LossPlacement): Loss {
  const loss = { lostUnits, placement, gainsRound: 0, stalls: 0, unknown: 0 };
  let [known, slowed] = [0, 0];
  for (const { share, losses, launch } of launches) {
    const { gainsRound, slowdownAtMost } = launch
      ? losses.costOf(launch, placement, lostUnits)
      : ({} as Cost);
    if (gainsRound === undefined) loss.unknown += share;
    else if (gainsRound) loss.gainsRound += share;
    if (slowdownAtMost === undefined) continue;
    if (slowdownAtMost === Infinity) loss.stalls += share;
    known += share;
    slowed += share * slowdownAtMost;
  }
  return known >= LEAST_KNOWN && Number.isFinite(slowed / known)
    ? { ...loss, slowdownAtMost: slowed / known }
    : loss;
}

/** The bounds for 1, 2, 4… lost units, up to half of the smallest card. There are none if most of the time is unknown in all. */
export function lossesOf(launches: readonly TimedLaunch[], cards: readonly ProfileCard[]): Loss[] {
  if (!launches.some(({ launch }) => launch)) return [];
  const most = Math.min(...cards.filter(({ groups }) => groups).map(mostLost));
  const losses: Loss[] = [];
  for (let lostUnits = 1; lostUnits <= most; lostUnits *= 2) {
    losses.push(...PLACEMENTS.map((placement) => lossOf(launches, lostUnits, placement)));
  }
  return losses.some((loss) => isTelling(loss) || loss.slowdownAtMost) ? losses : [];
}
