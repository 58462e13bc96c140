/** Chrome's trace event format, which Perfetto opens: a track for each stream, and one for each slot of a unit. */
import type { Timeline } from '../report.js';
import { assignSlots } from './slots.js';

const PID = { Streams: 1, Units: 2 };
/** Perfetto orders tracks by thread id, which is unique in the trace, and is special if a process has it too. */
const FIRST_TID = 3;

interface Track {
  pid: number;
  tid: number;
  name: string;
}

export function chromeTrace(timeline: Timeline, device: string): string {
  const { streams, launches } = timeline;
  const { slotsPerUnit, lines: blockLines } = assignSlots(timeline);
  const streamTrack = (name: string): Track => {
    const at = streams.findIndex((stream) => stream.name === name);
    return { pid: PID.Streams, tid: FIRST_TID + at, name: `${name} (priority ${streams[at]!.priority})` };
  };
  const slotTrack = (unit: number, line: number): Track => ({
    pid: PID.Units,
    tid: FIRST_TID + streams.length + line,
    name: `unit ${unit} (slot ${line % slotsPerUnit})`,
  });

  const events: object[] = Object.entries(PID).map(([name, pid]) => ({
    ph: 'M',
    pid,
    name: 'process_name',
    args: { name },
  }));
  const named = new Set<number>();
  const add = (track: Track, startMs: number, endMs: number, slice: object): void => {
    const { pid, tid, name } = track;
    if (!named.has(tid)) events.push({ ph: 'M', pid, tid, name: 'thread_name', args: { name } });
    named.add(tid);
    const [startNs, endNs] = [Math.round(startMs * 1e6), Math.round(endMs * 1e6)];
    events.push({ ph: 'X', pid, tid, ts: startNs / 1000, dur: (endNs - startNs) / 1000, ...slice });
  };
  launches.forEach((launch, at) => {
    const { name, kind, blocks, capacity, threads, shared, readyMs, startMs, endMs } = launch;
    const track = streamTrack(launch.stream);
    if (startMs > readyMs) add(track, readyMs, startMs, { name: `${name} (queued)`, cat: 'queued' });
    add(track, startMs, endMs, { name, cat: 'launch', args: { kind, blocks, capacity, threads, shared } });
    launch.blockUnit.forEach((unit, block) => {
      const slice = { name, cat: 'block', args: { block } };
      add(
        slotTrack(unit, blockLines[at]![block]!),
        launch.blockStartMs[block]!,
        launch.blockEndMs[block]!,
        slice,
      );
    });
  });
  const otherData = { schemaVersion: 1, scenario: timeline.name, device, disturbance: timeline.disturbance };
  const lines = events.map((event) => JSON.stringify(event)).join(',\n');
  return `{"displayTimeUnit":"ns","otherData":${JSON.stringify(otherData)},"traceEvents":[\n${lines}\n]}\n`;
}
