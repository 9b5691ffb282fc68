// The last scan of each kind is kept, so that coming back to the overview costs nothing.
import type { Outlook, Scan } from '../../main/scan/types';
import type { Target } from '../../main/translate/types';
import { request } from '../bridge';

type Kind = 'scan:inventory' | 'scan:outlook';

const kept = new Map<Kind, { key: string; answer: Promise<unknown> }>();

function remembered<Value>(kind: Kind, inputs: unknown[], ask: () => Promise<Value>): Promise<Value> {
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

export const outlook = (source: string, target: Target, exclude: string[] = []): Promise<Outlook> =>
  remembered('scan:outlook', [source, target, exclude], () => request('scan:outlook', { target, exclude }));

export const forgetScans = (): void => kept.clear();
