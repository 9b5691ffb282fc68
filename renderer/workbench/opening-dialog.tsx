import type { ReactNode } from 'react';
import { request } from '../bridge';
import { useUi } from '../state/ui';
import { Dialog } from '../ui/dialog';
import { Spinner } from '../ui/spinner';

const cancel = (): void => void request('app:cancel', 'describe');

/** It is modal because an edit made now would be saved into the project that is being opened. */
export function OpeningDialog(): ReactNode {
  const name = useUi((state) => state.opening);
  if (name === undefined) return null;
  const footer = (
    <button className="button" onClick={cancel}>
      Cancel
    </button>
  );
  return (
    <Dialog title={`Opening ${name}`} onClose={cancel} footer={footer} late>
      <Spinner text="Reading its files…" />
    </Dialog>
  );
}
