import type { ReactNode } from 'react';
import { request } from '../bridge';
import { Spinner } from '../ui/spinner';
import type { ScanKind } from './scans';

export function Waiting({ text, task }: { text: string; task: ScanKind }): ReactNode {
  return (
    <div className="row">
      <Spinner text={text} />
      <button className="link" onClick={() => request('app:cancel', task)}>
        Cancel
      </button>
    </div>
  );
}
