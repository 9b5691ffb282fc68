import type { ReactNode } from 'react';
import type { Config, HostSettings, Profile } from '../../main/jobs/config-schema';
import { request } from '../bridge';
import type { Field } from '../settings/fields';
import { Records } from '../settings/form';
import { FormDialog } from '../settings/form-dialog';
import { loadSettings, surveyMachine } from '../state/machine';
import { useProject } from '../state/project';
import { Spinner } from '../ui/spinner';
import { useAnswer } from '../ui/use-answer';
import { Found } from './found';

type EngineSettings = NonNullable<Config['engines']>[number];

const ENVIRONMENT_FIELDS: Field[] = [
  { heading: 'Environment', path: 'script', label: 'Script to source', hint: '/opt/intel/oneapi/setvars.sh' },
  { path: 'scriptArgs', label: "The script's arguments", kind: 'words' },
  { path: 'modules', label: 'Modules to load', kind: 'words', hint: 'PrgEnv-cray rocm' },
  { path: 'conda', label: 'Conda environment', hint: 'its folder' },
  { path: 'image', label: 'Container image', hint: 'an Apptainer or Singularity file' },
  { path: 'prefixes', label: 'Installation prefixes', kind: 'lines', hint: 'of compilers and libraries, one a line' },
  { path: 'variables', label: 'Variables', kind: 'pairs', hint: 'NAME=VALUE, one a line' },
];

const PROFILE_FIELDS: Field[] = [
  { path: 'id', label: 'Name' },
  { path: 'compiler', label: 'Compiler', hint: 'icpx, clang++, acpp, hipcc, nvcc, g++, CC, or a path' },
  { path: 'host', label: 'Host', hint: 'this machine' },
  ...ENVIRONMENT_FIELDS,
];

const HOST_FIELDS: Field[] = [
  { path: 'id', label: 'Name' },
  { path: 'ssh', label: 'SSH destination', hint: 'as you give it to ssh; empty for this machine' },
  { path: 'sshOptions', label: 'More SSH options', kind: 'words' },
  { path: 'folder', label: 'Folder for projects', hint: 'on that host' },
  { heading: 'Slurm, if any of these is filled in', path: 'slurm.account', label: 'Account' },
  { path: 'slurm.partition', label: 'Partition' },
  { path: 'slurm.gpus', label: 'GPUs', hint: '1, or a100:2' },
  { path: 'slurm.time', label: 'Time limit', hint: '00:30:00' },
  { path: 'slurm.options', label: 'More Slurm options', kind: 'words' },
];

const load = (): Promise<Config> => request('config:read');

async function save(config: Config): Promise<void> {
  await request('config:write', config);
  if (useProject.getState().project) await loadSettings();
  void surveyMachine(true);
}

const loadEngines = () => request('machine:engines');

function Engines({ value, onChange }: { value: EngineSettings[]; onChange(value: EngineSettings[]): void }): ReactNode {
  const { value: engines } = useAnswer(loadEngines);
  if (!engines) return <Spinner text="Looking…" />;
  return (
    <Records<EngineSettings>
      noun="translator"
      purpose={`${engines.map(({ name }) => name).join(', ')}: each is found on PATH. Say here where one is if it hides elsewhere, such as in a container.`}
      fields={[
        { path: 'id', label: 'Translator', choices: Object.fromEntries(engines.map(({ id, name }) => [id, name])) },
        { path: 'program', label: 'Program', hint: 'its usual name, or a path' },
        ...ENVIRONMENT_FIELDS,
      ]}
      blank={() => ({ id: engines[0].id })}
      value={value}
      onChange={onChange}
    />
  );
}

export function MachineDialog(): ReactNode {
  return (
    <FormDialog<Config>
      title="Toolchains and hosts"
      load={load}
      save={save}
      pages={{
        Found: (config, change, turnTo) => (
          <Found
            onEdit={(profile) => {
              change({ ...config, profiles: [...config.profiles.filter((one) => one.id !== profile.id), profile] });
              turnTo('Profiles');
            }}
          />
        ),
        Profiles: (config, change) => (
          <Records<Profile>
            noun="profile"
            purpose="Compilers in the usual places are found by themselves. A profile names one that hides behind a script, modules, conda or a container."
            fields={PROFILE_FIELDS}
            blank={() => ({ id: `profile-${config.profiles.length + 1}`, compiler: 'icpx' })}
            value={config.profiles}
            onChange={(profiles) => change({ ...config, profiles })}
          />
        ),
        Hosts: (config, change) => (
          <Records<HostSettings>
            noun="host"
            purpose="Build and run on another machine through your own ssh, or on a cluster through Slurm."
            fields={HOST_FIELDS}
            blank={() => ({ id: `host-${config.hosts.length + 1}` })}
            value={config.hosts}
            onChange={(hosts) => change({ ...config, hosts })}
          />
        ),
        Translators: (config, change) => (
          <Engines value={config.engines ?? []} onChange={(engines) => change({ ...config, engines })} />
        ),
      }}
    />
  );
}
