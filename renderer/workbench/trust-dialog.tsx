import type { ReactNode } from 'react';
import { shortPath, useProject } from '../state/project';
import { useUi } from '../state/ui';
import { Dialog } from '../ui/dialog';

export function TrustDialog(): ReactNode {
  const answer = useUi((state) => state.answerTrust);
  const project = useProject((state) => state.project);
  if (!answer || !project) return null;
  const footer = (
    <>
      <button className="button" data-autofocus onClick={() => answer(false)}>
        Not now
      </button>
      <button className="button primary" onClick={() => answer(true)}>
        Trust and continue
      </button>
    </>
  );
  return (
    <Dialog title="Trust this folder?" onClose={() => answer(false)} footer={footer}>
      <p>
        Building runs the project's build files, and any commands in its settings, with your permissions. Opening,
        scanning and porting ran none of its code.
      </p>
      <pre className="well">
        {[project.source, project.port].flatMap((path) => (path ? shortPath(path) : [])).join('\n')}
      </pre>
      <p className="muted">You are asked once for each folder.</p>
    </Dialog>
  );
}
