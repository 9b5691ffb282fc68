import { Component, type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { MachineDialog } from './machine/machine-dialog';
import { SetupDialog } from './machine/setup-dialog';
import { CommandPalette, QuickOpen } from './palette/palette';
import { OptionsDialog } from './port-options/options-dialog';
import { SamplesDialog } from './samples/samples-dialog';
import { SettingsDialog } from './settings/settings-dialog';
import { useProject } from './state/project';
import { type DialogName, useUi } from './state/ui';
import { Empty } from './ui/empty';
import { NoticeBar } from './ui/notice-bar';
import { Welcome } from './welcome/welcome';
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

class Recovery extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Empty title="This view could not be drawn" text={`${this.state.error.message} Your edits are saved.`}>
        <button className="button primary" onClick={() => this.setState({ error: undefined })}>
          Try again
        </button>
      </Empty>
    );
  }
}

export function App(): ReactNode {
  const started = useProject((state) => state.home !== undefined);
  const project = useProject((state) => state.project);
  const dialog = useUi((state) => state.dialog);
  const Dialog = dialog && DIALOGS[dialog];
  if (!started) return null;
  return (
    <Recovery>
      {project ? <Workbench project={project} /> : <Welcome />}
      <Suspense>{Dialog && <Dialog />}</Suspense>
      <TrustDialog />
      <NoticeBar />
    </Recovery>
  );
}
