import { Check, RotateCcw, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TextDocument } from '../../preload/types';
import { number } from '../format';
import { useDocument } from '../state/document';
import { useProject } from '../state/project';
import { AdviceButton } from '../ui/advice-button';
import { CommandButton } from '../ui/command-button';
import { Prose } from '../ui/prose';
import { SeverityIcon } from '../ui/severity';
import type { Remark } from './review-field';

/** Why the hunk under the cursor is as it is, what is said about its line, and what can be done with it. */
export function HunkBar({ document, remarks }: { document: TextDocument; remarks: Remark[] }): ReactNode {
  const { line, hunk } = useDocument((state) => state.cursor) ?? {};
  const rules = useProject((state) => state.listing?.rules) ?? {};
  const here = remarks.filter((remark) => remark.line === line);
  const index = document.hunks.findIndex((one) => one.id === hunk?.id);
  const telling = hunk?.rules.toSorted(
    (a, b) => Number(rules[a]?.plainRename ?? 0) - Number(rules[b]?.plainRename ?? 0),
  );
  return (
    <section className="hunk-bar" aria-label="Selected hunk">
      <div className="hunk-reasons" tabIndex={0}>
        {here.map((remark, key) => (
          <p key={key}>
            <SeverityIcon severity={remark.severity} /> <Prose text={remark.message} />{' '}
            <AdviceButton message={remark.message} link />
          </p>
        ))}
        {hunk?.handEdited && (
          <p>
            <strong className="hand">Edited by hand.</strong> Porting again keeps this.
          </p>
        )}
        {telling?.map((key) => (
          <p key={key}>
            <strong>{rules[key]?.title ?? key}.</strong>{' '}
            <span className="muted">
              <Prose text={rules[key]?.why ?? ''} />
            </span>
          </p>
        ))}
        {!hunk && here.length === 0 && (
          <p className="muted">
            Click a changed line, or press <kbd>Alt+Down</kbd>, to see which rule made it and why.
          </p>
        )}
      </div>
      {hunk && (
        <div className="row">
          <span className="muted nowrap">
            {number(index + 1)} of {number(document.hunks.length)}
          </span>
          {hunk.handEdited && <CommandButton id="restore-hunk" icon={RotateCcw} label="Restore" small />}
          {document.original && <CommandButton id="revert-hunk" icon={Undo2} label="Revert" small />}
          <CommandButton id="review-hunk" icon={Check} label="Reviewed" pressed={hunk.reviewed} small />
        </div>
      )}
    </section>
  );
}
