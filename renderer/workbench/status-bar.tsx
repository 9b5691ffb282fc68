import { CircleX, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import { number, plural } from '../format';
import { useJobs } from '../state/jobs';
import { isMissing, selectionOf, useMachine } from '../state/machine';
import { isReviewable, isReviewed, useProject } from '../state/project';
import { openDialog, showPanel } from '../state/ui';
import { useTerminals } from '../terminal/terminals';
import { Spinner } from '../ui/spinner';
import { VerdictBadge } from '../verify/verdict-badge';

function Environment(): ReactNode {
  const machine = useMachine();
  const shellProblem = useTerminals((state) => state.problem);
  const { toolchain, automatic } = selectionOf(machine);
  if (!machine.survey && !machine.problem) return <Spinner text="Looking for compilers and devices…" />;
  const problem = machine.problem ?? toolchain?.problem ?? shellProblem;
  const name = automatic ? 'Python' : toolchain?.name;
  const failed = machine.problem
    ? 'The host could not be surveyed'
    : `${name} ${isMissing(toolchain) ? 'was not found' : 'is not working'}`;
  return (
    <button onClick={() => openDialog('machine')} title={problem ?? toolchain?.origin}>
      {problem || !name ? <CircleX className="bad" /> : <SquareTerminal />}
      {problem ? failed : name ? `${name} environment` : 'No compiler for this project'}
    </button>
  );
}

export function StatusBar(): ReactNode {
  const running = useJobs((state) => state.running);
  const latest = useJobs((state) => state.history[0]);
  const files = [...useProject((state) => state.states).values()].filter(isReviewable);
  const reviewed = files.filter(isReviewed).length;
  return (
    <footer className="status-bar">
      <Environment />
      {running && <Spinner text={running.step ?? `${running.title}…`} />}
      <span className="spacer" />
      {files.length > 0 && (
        <span className="row nowrap">
          <progress aria-label="Files reviewed" value={reviewed} max={files.length} />
          {number(reviewed)} of {plural(files.length, 'file')} reviewed
        </span>
      )}
      {latest && (
        <button onClick={() => showPanel('verdict')}>
          <VerdictBadge {...latest} />
          {latest.deviceName && <span className="ellipsis">on {latest.deviceName}</span>}
        </button>
      )}
    </footer>
  );
}
