// The last scan of each kind is kept, so that coming back to the overview costs nothing.
import type { ListedLoop } from '../../main/port/loops';
import type { PortOptions } from '../../main/port/types';
import type { Outlook, Scan } from '../../main/scan/types';
import type { Target } from '../../main/translate/types';
import type { Channel } from '../../preload/channels';
import { request } from '../bridge';

export type ScanKind = Extract<Channel, `scan:${string}`>;

const kept = new Map<ScanKind, { key: string; answer: Promise<unknown> }>();

function remembered<Value>(kind: ScanKind, inputs: unknown[], ask: () => Promise<Value>): Promise<Value> {
  const key = JSON.stringify(inputs);
  if (kept.get(kind)?.key !== key) {
    const answer = request('app:cancel', kind).then(ask);
    answer.catch(() => kept.get(kind)?.answer === answer && kept.delete(kind));
    kept.set(kind, { key, answer });
  }
  return kept.get(kind)!.answer as Promise<Value>;
}

export const inventory = (source: string): Promise<Scan> =>
  remembered('scan:inventory', [source], () => request('scan:inventory'));

export const outlook = (source: string, target: Target, options: PortOptions): Promise<Outlook> =>
  remembered('scan:outlook', [source, target, options], () => request('scan:outlook', { target, options }));

export const hostLoops = (folder: string, profiled: string | undefined): Promise<ListedLoop[]> =>
  remembered('scan:loops', [folder, profiled], () => request('scan:loops'));

export const forgetScans = (): void => kept.clear();
