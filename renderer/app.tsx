import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { MachineDialog } from './machine/machine-dialog';
import { SetupDialog } from './machine/setup-dialog';
import { CommandPalette, QuickOpen } from './palette/palette';
import { OptionsDialog } from './port-options/options-dialog';
import { SamplesDialog } from './samples/samples-dialog';
import { SettingsDialog } from './settings/settings-dialog';
import { useProject } from './state/project';
import { type DialogName, useUi } from './state/ui';
import { NoticeBar } from './ui/notice-bar';
import { Welcome } from './welcome/welcome';
import { OpeningDialog } from './workbench/opening-dialog';
import { Recovery } from './workbench/recovery';
import { TrustDialog } from './workbench/trust-dialog';
import { Workbench } from './workbench/workbench';

const DIALOGS: Record<DialogName, ComponentType> = {
  commands: CommandPalette,
  files: QuickOpen,
  settings: SettingsDialog,
  machine: MachineDialog,
  setup: SetupDialog,
  samples: SamplesDialog,
  'port-options': OptionsDialog,
  comparison: lazy(() => import('./port-options/comparison-dialog')),
};

export function App(): ReactNode {
  const started = useProject((state) => state.started);
  const project = useProject((state) => state.project);
  const dialog = useUi((state) => state.dialog);
  const Dialog = dialog && DIALOGS[dialog];
  return (
    <Recovery>
      {project ? <Workbench project={project} /> : started && <Welcome />}
      <Suspense>{Dialog && <Dialog />}</Suspense>
      <TrustDialog />
      <OpeningDialog />
      <NoticeBar />
    </Recovery>
  );
}
