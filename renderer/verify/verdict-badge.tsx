import './verify.css';
import { CircleCheck, CircleDashed, CircleHelp, CircleX, History, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Verdict } from '../../main/verify/types';

const LOOKS: Record<Verdict, [LucideIcon, tone: string]> = {
  matches: [CircleCheck, 'good'],
  differs: [CircleX, 'bad'],
  failed: [CircleX, 'bad'],
  unchecked: [CircleHelp, 'warning'],
  'not-run': [CircleDashed, 'muted'],
};

export const toneOf = (verdict: Verdict, stale?: boolean): string => (stale ? 'muted' : LOOKS[verdict][1]);

/** A stale verdict loses its colour: it says nothing about the code as it is now. */
export function VerdictBadge({ verdict, stale }: { verdict: Verdict; stale?: boolean }): ReactNode {
  const Icon = stale ? History : LOOKS[verdict][0];
  return (
    <strong className={`verdict ${toneOf(verdict, stale)}`}>
      <Icon />
      {stale ? `stale: ${verdict}` : verdict}
    </strong>
  );
}
