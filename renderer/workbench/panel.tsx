import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { BuildErrors } from '../notes/build-errors';
import { Notes } from '../notes/notes';
import { ProfilePane, ProfileTools } from '../profile/profile-pane';
import { useJobs } from '../state/jobs';
import { useProject } from '../state/project';
import { type PanelTab, showPanel, usePreferences } from '../state/ui';
import { TerminalPane, TerminalTabs } from '../terminal/terminal-pane';
import { CommandButton } from '../ui/command-button';
import { Tabs } from '../ui/tabs';
import { History } from '../verify/history';
import { VerdictPane } from '../verify/verdict-pane';

const BODIES: Record<PanelTab, ComponentType> = {
  terminal: TerminalPane,
  notes: Notes,
  errors: BuildErrors,
  verdict: VerdictPane,
  history: History,
  profile: ProfilePane,
};

export function PanelTabs(): ReactNode {
  const { panelTab, panelOpen } = usePreferences();
  const { notes = [], conflicts = [] } = useProject((state) => state.listing) ?? {};
  const build = useJobs((state) => state.build);
  const blocked = conflicts.length > 0 || notes.some((note) => note.severity === 'blocker');
  const errors = build?.diagnostics.filter((one) => one.severity === 'error').length;
  return (
    <div className={`panel-tabs ${panelOpen ? '' : 'closed'}`}>
      <Tabs<PanelTab>
        label="Panel"
        tabs={[
          { id: 'terminal', title: 'Terminal' },
          { id: 'notes', title: 'Notes', count: notes.length + conflicts.length, tone: blocked ? 'bad' : '' },
          {
            id: 'errors',
            title: 'Build errors',
            count: errors || build?.diagnostics.length,
            tone: errors ? 'bad' : '',
          },
          { id: 'verdict', title: 'Verdict' },
          { id: 'history', title: 'Devices' },
          { id: 'profile', title: 'Profile' },
        ]}
        active={panelOpen ? panelTab : undefined}
        onSelect={showPanel}
      />
      <span className="spacer" />
      {panelOpen && panelTab === 'terminal' && <TerminalTabs />}
      {panelOpen && panelTab === 'profile' && <ProfileTools />}
      <CommandButton id="toggle-panel" icon={panelOpen ? ChevronDown : ChevronUp} />
    </div>
  );
}

export function PanelBody(): ReactNode {
  const Body = BODIES[usePreferences((state) => state.panelTab)];
  return (
    <div className="column grow" role="tabpanel">
      <Body />
    </div>
  );
}
