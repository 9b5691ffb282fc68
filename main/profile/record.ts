import type { ProfileRow, Span } from './types';

/** All the work that one call stack started, in one process. */
export interface Site extends Pick<ProfileRow, 'kind' | 'name' | 'calls' | 'seconds'> {
  bytes: number;
  /** Innermost first. */
  stack: { module: string; address: string }[];
}

export interface Recording {
  processes: number;
  sites: Site[];
  /** Here `row` is an index into `sites`. */
  spans: Span[];
}

/** Reads what resources/profiler/recorder.hpp wrote, for any number of processes. */
export function parseRecording(text: string): Recording {
  const recording: Recording = { processes: 0, sites: [], spans: [] };
  const lanes = new Map<string, number>();
  let places = new Map<string, number>();
  for (const line of text.split('\n')) {
    const [tag, ...words] = line.split(' ');
    if (tag === 'process') {
      recording.processes++;
      places = new Map();
    } else if (tag === 'site') {
      const [index, kind, calls, time, bytes, ...name] = words;
      places.set(index, recording.sites.length);
      const numbers = { calls: Number(calls), seconds: Number(time) / 1e9, bytes: Number(bytes) };
      recording.sites.push({ kind: kind as Site['kind'], name: name.join(' '), ...numbers, stack: [] });
    } else if (tag === 'frame') {
      recording.sites.at(-1)?.stack.push({ address: words[0], module: words.slice(1).join(' ') });
    } else if (tag === 'span') {
      const [index, queue, start, time] = words;
      const key = `${recording.processes} ${queue}`;
      const lane = lanes.get(key) ?? lanes.size;
      lanes.set(key, lane);
      recording.spans.push({ row: places.get(index)!, lane, start: Number(start) / 1e9, seconds: Number(time) / 1e9 });
    }
  }
  const first = recording.spans.reduce((least, { start }) => Math.min(least, start), Infinity);
  for (const span of recording.spans) span.start -= first;
  return recording;
}
