import { Layers } from 'lucide-react';
import type { ReactNode } from 'react';
import type { HistoryEntry } from '../../main/verify/types';
import { duration } from '../format';
import { useJobs } from '../state/jobs';
import { needsPort, useProject } from '../state/project';
import { Bar } from '../ui/bar';
import { CommandButton } from '../ui/command-button';
import { Empty } from '../ui/empty';
import { toneOf, VerdictBadge } from './verdict-badge';

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
const pairOf = ({ host, device, toolchain, run }: HistoryEntry): string =>
  JSON.stringify([host, device, toolchain, run]);

/** The times are also a bar chart, on one scale. */
function Verdicts({ label, entries }: { label: string; entries: HistoryEntry[] }): ReactNode {
  const longest = Math.max(...entries.flatMap((entry) => [entry.seconds ?? 0, entry.referenceSeconds ?? 0]));
  return (
    <table aria-label={label}>
      <thead>
        <tr>
          {['Device', 'Toolchain', 'Run', 'Verdict', 'Wall time', 'When'].map((title) => (
            <th key={title}>{title}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {entries.map((entry, index) => (
          <tr key={index} title={entry.reason}>
            <td className="nowrap">
              {entry.deviceName ?? '–'}
              {entry.host !== 'local' && <span className="muted"> on {entry.host}</span>}
            </td>
            <td className="nowrap">{entry.toolchain}</td>
            <td className="nowrap">{entry.run}</td>
            <td>
              <VerdictBadge {...entry} />
            </td>
            <td className="wide">
              {entry.seconds !== undefined && (
                <Bar
                  share={entry.seconds / longest}
                  tone={toneOf(entry.verdict, entry.stale)}
                  text={duration(entry.seconds)}
                />
              )}
              {entry.referenceSeconds !== undefined && (
                <Bar
                  share={entry.referenceSeconds / longest}
                  tone="muted"
                  text={`${duration(entry.referenceSeconds)} reference`}
                />
              )}
            </td>
            <td className="muted nowrap">{when.format(new Date(entry.date))}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function History(): ReactNode {
  const { history, running } = useJobs();
  const unported = useProject((state) => state.project && needsPort(state.project));
  const button = (
    <CommandButton
      id="verify-all"
      icon={Layers}
      label="Verify on every device"
      small
      disabled={Boolean(running) || unported}
    />
  );
  if (history.length === 0) {
    return (
      <Empty title="No runs yet" text="Each device's verdict and time are kept here.">
        {button}
      </Empty>
    );
  }
  const latest = history.filter((entry, index) => history.findIndex((one) => pairOf(one) === pairOf(entry)) === index);
  const earlier = history.filter((entry) => !latest.includes(entry));
  return (
    <div className="verdict-pane" tabIndex={0}>
      <div className="row">
        <h3 className="grow">Latest on each device</h3>
        {button}
      </div>
      <Verdicts label="Latest verdicts" entries={latest} />
      {earlier.length > 0 && <h3>History</h3>}
      {earlier.length > 0 && <Verdicts label="Earlier verdicts" entries={earlier} />}
    </div>
  );
}
