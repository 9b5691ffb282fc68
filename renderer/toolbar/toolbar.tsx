import './toolbar.css';
import {
  ArrowRightLeft,
  BadgeCheck,
  Bug,
  ChevronDown,
  Command,
  Cpu,
  Gauge,
  Hammer,
  House,
  ListVideo,
  Play,
  Server,
  Settings,
  Square,
  Wrench,
} from 'lucide-react';
import type { ReactNode } from 'react';
import type { Target } from '../../main/translate/types';
import type { CommandId } from '../../preload/commands';
import { projectKey } from '../../preload/project-key';
import type { ProjectInfo } from '../../preload/types';
import { MODEL_NAMES, PORTED_FROM } from '../overview/models';
import { useJobs } from '../state/jobs';
import { type Choices, isPython, modelToBuild, pick, selectionOf, useMachine } from '../state/machine';
import { needsPort, shortPath, useProject } from '../state/project';
import { switchTarget } from '../state/session';
import { openDialog } from '../state/ui';
import { followToolchain } from '../terminal/terminals';
import { CommandButton } from '../ui/command-button';
import { Picker } from '../ui/picker';

/** No toolchain or host can have these ids. */
const MANAGE = '*';
const AUTOMATIC = '?';
const AUTOMATIC_OPTION = {
  value: AUTOMATIC,
  label: "The project's Python",
  detail: 'Its own virtual environment, or else one that has what it imports',
};
const LOCAL = 'local';

function Pickers({ project, busy }: { project: ProjectInfo; busy: boolean }): ReactNode {
  const machine = useMachine();
  const names = useProject((state) => state.targetNames)!;
  const { survey, problem, hosts, runs } = machine;
  const { host, run, toolchains, toolchain, device, automatic } = selectionOf(machine);
  const waiting = !survey && !problem;
  const pickEnvironment = (choices: Choices): void => {
    if (Object.values(choices).includes(MANAGE)) return openDialog('machine');
    pick(choices);
    void followToolchain();
  };
  return (
    <>
      {project.target && (
        <Picker
          label="Target"
          value={project.target}
          options={(Object.keys(names) as Target[]).map((value) => ({
            value,
            label: `To ${names[value].to}`,
            detail: `From ${PORTED_FROM[value].map((model) => MODEL_NAMES[model]).join(' or ')}`,
          }))}
          disabled={busy}
          onChange={(target) => void switchTarget(target as Target)}
        />
      )}
      {hosts.length > 0 && (
        <Picker
          label="Host"
          icon={Server}
          value={host ?? LOCAL}
          options={[
            { value: LOCAL, label: 'This machine' },
            ...hosts.map((value) => ({ value, label: value })),
            { value: MANAGE, label: 'Manage hosts…' },
          ]}
          disabled={busy}
          onChange={(value) => pickEnvironment({ host: value })}
        />
      )}
      <Picker
        label="Toolchain"
        icon={Wrench}
        value={automatic ? AUTOMATIC : toolchain?.id}
        placeholder={waiting ? 'Looking…' : 'No compiler'}
        options={[
          ...(isPython(modelToBuild()) ? [AUTOMATIC_OPTION] : []),
          ...toolchains.map((one) => ({
            value: one.id,
            label: one.name,
            detail: one.problem ?? [one.origin, ...one.details].join('. '),
            disabled: !one.ready,
          })),
          { value: MANAGE, label: 'Manage toolchains…' },
        ]}
        disabled={busy}
        onChange={(value) => pickEnvironment({ toolchain: value === AUTOMATIC ? undefined : value })}
      />
      <Picker
        label="Device"
        icon={Cpu}
        value={device?.id}
        placeholder={automatic ? 'Its best device' : waiting ? 'Looking…' : 'No usable device'}
        options={(survey?.devices ?? []).map((one) => {
          const reason = toolchain ? toolchain.deviceProblems[one.id] : 'Choose a toolchain first.';
          return { value: one.id, label: one.name, detail: reason ?? one.id, disabled: reason !== null };
        })}
        disabled={busy || !survey}
        onChange={(value) => pick({ device: value })}
      />
      {runs.length > 1 && (
        <Picker
          label="Named run"
          icon={ListVideo}
          value={run ?? runs[0]}
          options={runs.map((value) => ({ value, label: value }))}
          disabled={busy}
          onChange={(value) => pick({ run: value })}
        />
      )}
    </>
  );
}

/** The button that is drawn as the obvious one. */
function useNextStep(project: ProjectInfo): CommandId | undefined {
  const sourceChanged = useProject((state) => state.sourceChanged);
  const built = useJobs((state) => state.build?.ok);
  const latest = useJobs((state) => state.history[0]);
  if (needsPort(project) || sourceChanged) return 'port';
  // The overview has the next step for code that runs on the CPU.
  if (project.model === 'plain') return undefined;
  if (latest?.verdict === 'matches' && !latest.stale) return undefined;
  if (!built) return 'build';
  return project.port ? 'verify' : 'run';
}

export function Toolbar({ project }: { project: ProjectInfo }): ReactNode {
  const busy = useJobs((state) => state.running !== undefined);
  const next = useNextStep(project);
  const step = (id: CommandId) => ({
    id,
    primary: id === next && !busy,
    disabled: busy || (id !== 'port' && needsPort(project)),
  });
  return (
    <header className="toolbar">
      <CommandButton id="close-project" icon={House} />
      <h1 className="ellipsis" title={shortPath(projectKey(project))}>
        {project.name}
      </h1>
      <Pickers project={project} busy={busy} />
      <span className="spacer" />
      {busy && <CommandButton id="cancel" icon={Square} label="Cancel" quiet />}
      {project.target && (
        <span className="split-button">
          <CommandButton {...step('port')} icon={ArrowRightLeft} label={project.port ? 'Port again' : 'Port'} />
          <CommandButton id="port-options" icon={ChevronDown} disabled={busy} />
        </span>
      )}
      <CommandButton {...step('build')} icon={Hammer} label="Build" />
      <CommandButton {...step('run')} icon={Play} label="Run" />
      <CommandButton {...step('verify')} icon={BadgeCheck} label="Verify" />
      <CommandButton {...step('profile')} icon={Gauge} />
      <CommandButton {...step('debug')} icon={Bug} />
      <CommandButton id="settings" icon={Settings} disabled={needsPort(project)} />
      <CommandButton id="palette" icon={Command} />
    </header>
  );
}
