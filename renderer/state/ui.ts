import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export type PanelTab = 'terminal' | 'notes' | 'errors' | 'verdict' | 'history' | 'profile';

interface Preferences {
  unified: boolean;
  hideRenames: boolean;
  changedOnly: boolean;
  panelOpen: boolean;
  panelTab: PanelTab;
}

/** How the window is arranged. It comes back after a restart. */
export const usePreferences = create<Preferences>()(
  persist(
    (): Preferences => ({
      unified: false,
      hideRenames: false,
      changedOnly: false,
      panelOpen: true,
      panelTab: 'terminal',
    }),
    { name: 'preferences' },
  ),
);

export function showPanel(panelTab: PanelTab): void {
  usePreferences.setState({ panelTab, panelOpen: true });
}

export function togglePreference(name: Exclude<keyof Preferences, 'panelTab'>): void {
  usePreferences.setState((preferences) => ({ [name]: !preferences[name] }));
}

export type DialogName =
  'commands' | 'files' | 'settings' | 'machine' | 'setup' | 'samples' | 'port-options' | 'comparison';

export interface Notice {
  tone: 'good' | 'bad' | 'plain';
  text: string;
  action?: { label: string; run(): void };
}

interface Ui {
  dialog?: DialogName;
  /** The page of the dialog to start on. */
  dialogPage?: string;
  notice?: Notice;
  /** The name of the folder that is being opened. */
  opening?: string;
  /** Set while the user is asked whether to trust the folder. */
  answerTrust?: (trusted: boolean) => void;
}

export const useUi = create<Ui>(() => ({}));

export const openDialog = (dialog: DialogName, dialogPage?: string): void => useUi.setState({ dialog, dialogPage });
export const closeDialog = (): void => useUi.setState({ dialog: undefined });
export const notify = (notice: Notice | undefined): void => useUi.setState({ notice });

/** Shows why something that the user asked for failed. A cancellation needs no words. */
export function reportError(error: unknown): void {
  const { name, message } = error as Error;
  if (name !== 'AbortError') notify({ tone: 'bad', text: message });
}
