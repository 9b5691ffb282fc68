import { CircleCheck, CircleX, Info, X } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { stepFor } from '../state/advice';
import { useProject } from '../state/project';
import { notify, useUi } from '../state/ui';
import { Prose } from './prose';

const ICONS = { good: CircleCheck, bad: CircleX, plain: Info };
const SHOWN_MS = 5000;

/** One message at a time, in the corner. A failure stays until it is dismissed. */
export function NoticeBar(): ReactNode {
  const notice = useUi((state) => state.notice);
  const project = useProject((state) => state.project);
  useEffect(() => {
    if (!notice || notice.tone === 'bad') return;
    const timer = setTimeout(() => notify(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  if (!notice) return null;
  const { tone, text, action = stepFor(text, project) } = notice;
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <div>
        <p tabIndex={0}>
          <Prose text={text} />
        </p>
        {action && (
          <button className="button small" onClick={() => (notify(undefined), action.run())}>
            {action.label}
          </button>
        )}
      </div>
      <button className="button quiet icon" aria-label="Dismiss" onClick={() => notify(undefined)}>
        <X />
      </button>
    </div>
  );
}
