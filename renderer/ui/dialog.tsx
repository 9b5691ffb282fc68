import { X } from 'lucide-react';
import { type ReactNode, useLayoutEffect, useRef } from 'react';
import { closeDialog } from '../state/ui';

interface Props {
  title: string;
  /** A palette has no heading, and closes on a click outside it. */
  kind?: 'small' | 'large' | 'palette';
  /** Unseen at first, so that it does not flash up for work that ends at once. */
  late?: boolean;
  onClose?: () => void;
  footer?: ReactNode;
  children: ReactNode;
}

export function Dialog({ title, kind = 'small', late, onClose = closeDialog, footer, children }: Props): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current!;
    dialog.showModal();
    (dialog.querySelector<HTMLElement>('[data-autofocus]') ?? dialog).focus();
    // Closing gives the focus back to where it was.
    return () => dialog.close();
  }, []);
  return (
    <dialog
      ref={ref}
      className={late ? `${kind} late` : kind}
      tabIndex={-1}
      aria-label={title}
      onCancel={(event) => (event.preventDefault(), onClose())}
      onMouseDown={(event) => kind === 'palette' && event.target === ref.current && onClose()}
    >
      {kind !== 'palette' && (
        <div className="dialog-heading">
          <h2>{title}</h2>
          <button className="button quiet icon" aria-label="Close" onClick={onClose}>
            <X />
          </button>
        </div>
      )}
      <div className="dialog-body">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
    </dialog>
  );
}
