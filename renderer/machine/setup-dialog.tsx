import { type ReactNode, useState } from 'react';
import type { SetupPlan } from '../../main/doctor/types';
import type { Target } from '../../main/translate/types';
import { request } from '../bridge';
import { cancelJob, runJob, useJobs } from '../state/jobs';
import { modelToBuild, surveyMachine } from '../state/machine';
import { shortPath, useProject } from '../state/project';
import { closeDialog, notify } from '../state/ui';
import { followToolchain } from '../terminal/terminals';
import { Banner } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Picker } from '../ui/picker';
import { useAnswer } from '../ui/use-answer';

const loadPlans = () => request('machine:setup-plans');

async function install(name: string): Promise<void> {
  await runJob('Installing', 'machine:setup', () => request('machine:setup', name));
  await surveyMachine(true);
  if (useProject.getState().project) await followToolchain();
  notify({ tone: 'good', text: 'The compiler is installed.' });
}

export function SetupDialog(): ReactNode {
  const { value: plans = [], problem } = useAnswer(loadPlans);
  const names = useProject((state) => state.targetNames)!;
  const [chosen, setChosen] = useState<string | undefined>(modelToBuild());
  const plan: SetupPlan | undefined = plans.find(({ name }) => name === chosen) ?? plans[0];
  const running = useJobs((state) => state.running);
  const installing = running?.channel === 'machine:setup';
  const [failure, setFailure] = useState<string>();
  const start = (): void => {
    setFailure(undefined);
    install(plan!.name).then(closeDialog, (error: Error) => {
      setFailure(error.message);
      notify({ tone: error.name === 'AbortError' ? 'plain' : 'bad', text: error.message });
    });
  };
  const footer = (
    <>
      <button className="button" onClick={installing ? cancelJob : closeDialog}>
        {plan?.installed ? 'Close' : 'Cancel'}
      </button>
      {!plan?.installed && (
        <button className="button primary" disabled={!plan || Boolean(running)} onClick={start}>
          Accept the licence and install
        </button>
      )}
    </>
  );
  return (
    <Dialog title="Install a compiler" footer={footer}>
      {(failure ?? problem) && <Banner tone="bad" text={failure ?? problem!} />}
      {plan && (
        <dl className="pairs">
          <dt>For</dt>
          <dd>
            <Picker
              label="Compiler for"
              value={plan.name}
              options={plans.map(({ name }) => ({ value: name, label: names[name as Target]?.to ?? name }))}
              disabled={installing}
              onChange={setChosen}
            />
          </dd>
          <dt>What</dt>
          <dd>{plan.what}</dd>
          <dt>Size</dt>
          <dd>{plan.size}</dd>
          <dt>Licence</dt>
          <dd>{plan.licence}</dd>
          <dt>{plan.installed ? 'Installed in' : 'Goes to'}</dt>
          <dd className="mono">{shortPath(plan.destination)}</dd>
        </dl>
      )}
      {installing && (
        <div className="setup-progress" role="status">
          <progress aria-label="Installing" />
          <p className="ellipsis">{running.step ?? 'Starting…'}</p>
          <p className="ellipsis muted mono">{running.lastLine}</p>
        </div>
      )}
    </Dialog>
  );
}
