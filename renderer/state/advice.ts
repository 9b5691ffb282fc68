// The use cases word their advice for the command line. This finds where the window does the same.
import type { ProjectInfo } from '../../preload/types';
import { closeDocument } from './document';
import { needsPort } from './project';
import { type DialogName, type Notice, openDialog, showPanel } from './ui';

type Step = NonNullable<Notice['action']> & { dialog?: DialogName };
type Condition = (project: ProjectInfo | undefined) => boolean;

const always: Condition = () => true;
const isOpen: Condition = (project) => project !== undefined;
const isPortable: Condition = (project) => project?.target !== undefined;
const isBuildable: Condition = (project) => project !== undefined && !needsPort(project);

const opening = (label: string, dialog: DialogName, page?: string): Step => ({
  label,
  dialog,
  run: () => openDialog(dialog, page),
});

const STEPS: [advice: RegExp, step: Step, possible: Condition][] = [
  [/ --(expect|test|program)\b/, opening('Set up a run…', 'settings', 'Runs'), isBuildable],
  [/ (--target|--configure|-D)\b/, opening('Build settings…', 'settings', 'Build'), isBuildable],
  [/ --(exclude|root|dialect|memory|with)\b(?!-)| -I /, opening('Port options…', 'port-options'), isPortable],
  [/ --tool\b/, { label: 'Choose a profiler', run: () => showPanel('profile') }, isBuildable],
  [/portwright (scan|loops)\b/, { label: 'Show the overview', run: () => void closeDocument() }, isOpen],
  [/portwright setup\b/, opening('Install a compiler…', 'setup'), always],
  [/portwright doctor\b/, opening('Toolchains and hosts…', 'machine'), always],
  [/portwright samples\b/, opening('Browse samples…', 'samples'), always],
];

/** The way to follow a message's advice in the window, if it names an option or a command. */
export function stepFor(message: string, project: ProjectInfo | undefined): Step | undefined {
  return STEPS.find(([advice, , possible]) => advice.test(message) && possible(project))?.[1];
}
