import './workbench.css';
import type { ReactNode } from 'react';
import { Group, Panel, Separator, useDefaultLayout } from 'react-resizable-panels';
import { projectKey } from '../../preload/project-key';
import type { ProjectInfo } from '../../preload/types';
import { FilePane } from '../diff/file-pane';
import { FileTree } from '../files/file-tree';
import { Overview } from '../overview/overview';
import { useDocument } from '../state/document';
import { useProject } from '../state/project';
import { usePreferences } from '../state/ui';
import { Toolbar } from '../toolbar/toolbar';
import { Banner } from '../ui/banner';
import { CommandButton } from '../ui/command-button';
import { Spinner } from '../ui/spinner';
import { PanelBody, PanelTabs } from './panel';
import { StatusBar } from './status-bar';

function Centre({ project }: { project: ProjectInfo }): ReactNode {
  const hasFile = useDocument((state) => state.destination !== undefined);
  const entered = useProject((state) => state.entered);
  const sourceChanged = useProject((state) => state.sourceChanged);
  return (
    <main className="column">
      {sourceChanged && (
        <Banner
          tone="plain"
          text="The source has changed since it was ported. Porting again merges that in and keeps your edits."
        >
          <CommandButton id="port" label="Merge the changes" small />
        </Banner>
      )}
      {hasFile ? <FilePane /> : entered && <Overview project={project} />}
      {!hasFile && !entered && (
        <div className="empty late">
          <Spinner text="Listing the files…" />
        </div>
      )}
    </main>
  );
}

export function Workbench({ project }: { project: ProjectInfo }): ReactNode {
  const panelOpen = usePreferences((state) => state.panelOpen);
  const across = useDefaultLayout({ id: 'across', storage: localStorage });
  const down = useDefaultLayout({
    id: 'down',
    storage: localStorage,
    panelIds: panelOpen ? ['top', 'panel'] : ['top'],
  });
  const key = projectKey(project);
  return (
    <div className="workbench">
      <Toolbar project={project} />
      <Group className="grow" defaultLayout={across.defaultLayout} onLayoutChanged={across.onLayoutChanged}>
        <Panel id="tree" defaultSize={232} minSize={150} maxSize="50%" groupResizeBehavior="preserve-pixel-size">
          <FileTree key={key} ported={project.port !== undefined} />
        </Panel>
        <Separator className="separator" aria-label="Width of the file tree" />
        <Panel id="centre" className="column">
          <Group
            className="grow"
            orientation="vertical"
            defaultLayout={down.defaultLayout}
            onLayoutChanged={down.onLayoutChanged}
          >
            <Panel id="top" minSize={120}>
              <Centre key={key} project={project} />
            </Panel>
            {panelOpen && <Separator className="separator" aria-label="Height of the panel" />}
            {panelOpen && (
              <Panel id="panel" defaultSize="30%" minSize={100}>
                <section className="column" aria-label="Panel">
                  <PanelTabs />
                  <PanelBody key={key} />
                </section>
              </Panel>
            )}
          </Group>
          {!panelOpen && <PanelTabs />}
        </Panel>
      </Group>
      <StatusBar />
    </div>
  );
}
