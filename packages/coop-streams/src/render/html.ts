import { formatCount } from '@gpu/core';
import { markup, outlineMarkup, renderPage, SERIES_COLOURS, type Markup, type Outline } from '@gpu/report';
import { LANE_HEIGHT, MARGIN, type PageData, type PageLaunch } from '../page/data.js';
// oxlint-disable-next-line import/default -- the build gives the bundled source, not the module
import script from '../page/timeline-page.ts?script';
import type { Timeline } from '../report.js';
import { assignSlots } from './slots.js';

const MOST_LANES = 12;

/** A stream's name stands beside its lane if it fits in the margin, and otherwise above it, in full. */
const STYLE = `
#controls { display: flex; flex-wrap: wrap; gap: .4rem; align-items: center; margin: .5rem 0; }
#range { margin-left: auto; font-variant-numeric: tabular-nums; }
#streams, #stage { position: relative; margin-top: 4px; }
#lanes { position: absolute; width: 100%; height: 100%; pointer-events: none; }
.lane { display: flex; flex-wrap: wrap; font: 12px/${LANE_HEIGHT}px system-ui, sans-serif; overflow-wrap: anywhere; }
.lane::after { content: ''; margin-left: auto; width: calc(100% - ${MARGIN.left - 4}px); height: ${LANE_HEIGHT}px; }
#outline { position: absolute; pointer-events: none; outline: 2px solid var(--text); }
#timeline { display: block; width: 100%; max-height: 75vh; cursor: grab; }
#tip { position: absolute; pointer-events: none; white-space: pre-wrap; width: max-content; max-width: 100%; font-size: .85em; padding: .3rem .6rem;
  background: var(--surface); border: 1px solid var(--muted); border-radius: 6px; }
.legend { max-height: 4.5em; overflow-y: auto; }
.swatch { display: inline-block; width: .8em; height: .8em; margin-right: .35em; background: currentColor; }
`;

function pageData(timeline: Timeline): PageData {
  const { units, slotsPerUnit, lines } = assignSlots(timeline);
  const streams = timeline.streams.map(({ name }) => name);
  const launches = timeline.launches.map((launch, at): PageLaunch => ({
    name: launch.name,
    detail: `${launch.kind}, stream ${launch.stream}`,
    stream: streams.indexOf(launch.stream),
    milestonesMs: [launch.readyMs, launch.startMs, launch.endMs],
    startMs: launch.blockStartMs,
    endMs: launch.blockEndMs,
    line: lines[at]!,
  }));
  const endMs = Math.max(...timeline.launches.map((launch) => launch.endMs));
  return { units, slotsPerUnit, endMs, launches, colours: SERIES_COLOURS };
}

function figure({ launches, units }: PageData, { streams }: Timeline, deviceUnits: number): Markup {
  const blocks = launches.reduce((sum, { line }) => sum + line.length, 0);
  const caption = `${formatCount(blocks, 'block')} on ${units.length} of ${formatCount(deviceUnits, 'unit')}`;
  const legend = launches.map(
    ({ name }, at) => markup`<span><span class="swatch series-${at % SERIES_COLOURS}"></span>${name}</span>`,
  );
  const lanes = streams.slice(0, MOST_LANES).map(({ name }) => markup`<div class="lane muted">${name}</div>`);
  return markup`<section><h2>${caption}</h2>
<div class="legend">${legend}</div>
<div id="controls"><button data-key="+">Zoom in</button><button data-key="-">Zoom out</button>
<button data-key="]">Taller rows</button><button data-key="[">Shorter rows</button>
<button data-key="0">Reset</button><output id="range" class="muted"></output></div>
<div id="streams"><canvas id="lanes" aria-hidden="true"></canvas>${lanes}</div>
<div id="stage"><canvas id="timeline" tabindex="0" role="application" aria-describedby="keys"
aria-label="Timeline of ${caption}. The tables below give its figures."></canvas>
<div id="outline" hidden></div><div aria-live="polite"><div id="tip" hidden></div></div></div>
<p class="muted">Above the axis are the streams (at most ${MOST_LANES}), with a thin line while a launch is queued.
Turn the wheel to zoom time, or with Shift to zoom rows. Drag to move, and point at a block for its times.</p>
<p class="muted" id="keys">Tab or Enter picks a block. The arrows then go from block to block, and Page Up and Page Down
from unit to unit. After Escape, the arrows move the view. + and − zoom time, [ and ] zoom rows, and 0 resets.</p></section>`;
}

/** The outline, with a picture that has a row for each unit. */
export function timelinePage(outline: Outline, timeline: Timeline, deviceUnits: number): string {
  const { title, sections, ...head } = outline;
  const data = pageData(timeline);
  return renderPage({
    title,
    body: [
      outlineMarkup({ ...head, sections: [] }),
      figure(data, timeline, deviceUnits),
      outlineMarkup({ sections }),
    ],
    style: STYLE,
    script,
    data,
  });
}
