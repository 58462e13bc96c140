/** Chrome's trace event format, which Perfetto opens: a process for the streams, and one for each unit. */
import type { Timeline } from '../report.js';
import { assignSlots } from './slots.js';

const STREAMS_PID = 1;

type Track = { pid: number; tid: number };

const nanoseconds = (ms: number): number => Math.round(ms * 1e6);

function slice(
  track: Track,
  name: string,
  cat: string,
  startMs: number,
  endMs: number,
  args?: object,
): object {
  const [start, end] = [nanoseconds(startMs), nanoseconds(endMs)];
  return { ph: 'X', ...track, name, cat, ts: start / 1000, dur: (end - start) / 1000, args };
}

function label(what: 'process' | 'thread', { pid, tid }: Track, name: string): object[] {
  return [
    { ph: 'M', pid, tid, name: `${what}_name`, args: { name } },
    { ph: 'M', pid, tid, name: `${what}_sort_index`, args: { sort_index: what === 'process' ? pid : tid } },
  ];
}

export function chromeTrace(timeline: Timeline, device: string): string {
  const { streams, launches } = timeline;
  const { units, slotsPerUnit, slots } = assignSlots(timeline);
  // Perfetto takes a thread id to be unique in the whole trace, and one that equals a process id as its main thread.
  const firstTid = STREAMS_PID + units.length + 1;
  const streamTrack = (stream: string): Track => ({
    pid: STREAMS_PID,
    tid: firstTid + streams.findIndex(({ name }) => name === stream),
  });
  const rows = new Map(units.map((unit, row) => [unit, row]));
  const slotTrack = (unit: number, slot: number): Track => ({
    pid: STREAMS_PID + 1 + rows.get(unit)!,
    tid: firstTid + streams.length + rows.get(unit)! * slotsPerUnit + slot,
  });

  const events = [
    ...label('process', streamTrack(streams[0]!.name), 'Streams'),
    ...streams.flatMap(({ name, priority }) =>
      label('thread', streamTrack(name), `${name} (priority ${priority})`),
    ),
    ...units.flatMap((unit) => label('process', slotTrack(unit, 0), `Unit ${unit}`)),
  ];
  const named = new Set<number>();
  launches.forEach((launch, at) => {
    const { name, kind, blocks, capacity, threads, shared, readyMs, startMs, endMs } = launch;
    const track = streamTrack(launch.stream);
    if (startMs > readyMs) events.push(slice(track, `${name} (queued)`, 'queued', readyMs, startMs));
    events.push(slice(track, name, 'launch', startMs, endMs, { kind, blocks, capacity, threads, shared }));
    launch.blockUnit.forEach((unit, block) => {
      const slot = slots[at]![block]!;
      const place = slotTrack(unit, slot);
      if (!named.has(place.tid)) events.push(...label('thread', place, `slot ${slot}`));
      named.add(place.tid);
      events.push(
        slice(place, name, 'block', launch.blockStartMs[block]!, launch.blockEndMs[block]!, { block }),
      );
    });
  });
  const otherData = { schemaVersion: 1, scenario: timeline.name, device, disturbance: timeline.disturbance };
  const lines = events.map((event) => JSON.stringify(event)).join(',\n');
  return `{"displayTimeUnit":"ns","otherData":${JSON.stringify(otherData)},"traceEvents":[\n${lines}\n]}\n`;
}
