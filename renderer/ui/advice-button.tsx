import type { ReactNode } from 'react';
import { stepFor } from '../state/advice';
import { useProject } from '../state/project';
import { useUi } from '../state/ui';

/** Follows a message's advice. As a `link`, it fits in a line of text. */
export function AdviceButton({ message, link }: { message: string; link?: boolean }): ReactNode {
  const project = useProject((state) => state.project);
  const dialog = useUi((state) => state.dialog);
  const step = stepFor(message, project);
  if (!step || (dialog && step.dialog === dialog)) return null;
  return (
    <button
      type="button"
      className={link ? 'link nowrap' : 'button small'}
      onClick={(event) => (event.stopPropagation(), step.run())}
    >
      {step.label}
    </button>
  );
}
