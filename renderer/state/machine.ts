import { create } from 'zustand';
import type { Device } from '../../main/devices/types';
import type { Survey } from '../../main/doctor/types';
import type { Model, ToolchainInfo } from '../../main/toolchains/types';
import type { Input } from '../../preload/channels';
import { request } from '../bridge';
import { useProject } from './project';

/** What the user picked; whatever is absent is chosen for them. */
export type Choices = Input<'job:build'>;

interface MachineState {
  survey?: Survey;
  /** Why the host could not be surveyed. */
  problem?: string;
  hosts: string[];
  runs: string[];
  picked: Choices;
  /** From the project's settings. */
  configured: Choices;
}

export const useMachine = create<MachineState>(() => ({ hosts: [], runs: [], picked: {}, configured: {} }));

export interface Selection {
  host?: string;
  run?: string;
  /** Those that can build the project. */
  toolchains: ToolchainInfo[];
  toolchain?: ToolchainInfo;
  device?: Device;
  /** The job chooses both, as only it knows what a Python project imports. */
  automatic: boolean;
}

export function modelToBuild(): Model | undefined {
  const { project } = useProject.getState();
  return project && (project.target ?? project.model);
}

export const isPython = (model?: Model): boolean => model === 'python' || model === 'xpu';

/** A survey also lists the usual compilers that it did not find, to say how to get them. */
export const isMissing = (toolchain?: ToolchainInfo): boolean => toolchain?.ready === false && !toolchain.origin;

export function selectionOf({ survey, picked, configured, runs }: MachineState, model = modelToBuild()): Selection {
  const toolchains = survey?.toolchains.filter((one) => model && one.models.includes(model)) ?? [];
  const named = (id?: string): ToolchainInfo | undefined => toolchains.find((one) => one.id === id);
  const chosen = named(picked.toolchain) ?? named(configured.toolchain);
  const automatic = !chosen && isPython(model);
  const toolchain = automatic ? undefined : (chosen ?? toolchains.find((one) => one.ready) ?? toolchains[0]);
  const usable = survey?.devices.filter((one) => toolchain?.deviceProblems[one.id] === null) ?? [];
  const device =
    usable.find((one) => one.id === picked.device) ?? usable.find((one) => one.kind !== 'cpu') ?? usable[0];
  const run = runs.find((name) => name === picked.run);
  return { host: picked.host ?? configured.host, run, toolchains, toolchain, device, automatic };
}

let surveying: Promise<void> = Promise.resolve();
let surveyed: string | undefined;

export function surveyMachine(refresh = false): Promise<void> {
  const { host } = selectionOf(useMachine.getState());
  surveyed = host ?? 'local';
  useMachine.setState({ survey: undefined, problem: undefined });
  const mine: Promise<void> = request('machine:survey', { host, refresh }).then(
    (survey) => void (surveying === mine && useMachine.setState({ survey })),
    (error: Error) => void (surveying === mine && useMachine.setState({ problem: error.message })),
  );
  return (surveying = mine);
}

/** Surveys the chosen host, unless that is the one surveyed last. */
export function followHost(): void {
  if ((selectionOf(useMachine.getState()).host ?? 'local') !== surveyed) void surveyMachine();
}

/** The choices as the pickers show them, once the survey has ended. */
export async function currentChoices(): Promise<Choices> {
  // A newer survey may take the place of the one that is waited for.
  for (let awaited; awaited !== surveying;) await (awaited = surveying);
  const { host, run, toolchain, device } = selectionOf(useMachine.getState());
  return { host, run, toolchain: toolchain?.id, device: device?.id };
}

export function pick(choices: Choices): void {
  useMachine.setState(({ picked }) => ({ picked: { ...picked, ...choices } }));
  followHost();
}

export async function loadSettings(): Promise<void> {
  const [{ settings }, { hosts }, trusted] = await Promise.all([
    request('settings:read'),
    request('config:read'),
    request('project:trusted'),
  ]);
  useMachine.setState({
    hosts: hosts.map((host) => host.id),
    runs: settings.runs.map((run) => run.name),
    // Surveying a host connects to it, which a project from elsewhere must not bring about.
    configured: { toolchain: settings.port.toolchain, host: trusted ? settings.port.host : undefined },
  });
}
