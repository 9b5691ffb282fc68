import './diff.css';
import './editor.css';
import { ArrowDown, ArrowRight, ArrowUp, Columns2, EyeOff, Rows2 } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useMemo, useState } from 'react';
import type { FileDocument, TextDocument } from '../../preload/types';
import { hint } from '../commands';
import { baseName, folderName, number } from '../format';
import { discardEdits, markReviewed, resolveConflict, revert, saveNow, useDocument } from '../state/document';
import { useJobs } from '../state/jobs';
import { isReviewed, useProject } from '../state/project';
import { usePreferences } from '../state/ui';
import { Banner } from '../ui/banner';
import { CommandButton } from '../ui/command-button';
import { Empty } from '../ui/empty';
import { HunkBar } from './hunk-bar';
import type { Remark } from './review-field';

const DiffView = lazy(() => import('./diff-view'));

const NOT_SHOWN: Record<Exclude<FileDocument['kind'], 'text'>, [title: string, text: string]> = {
  data: ['This file is data', 'A port gets it byte for byte.'],
  link: ['This file is a link', 'It leads to large data or to another file, and is not copied.'],
  'too-large': ['This file is too large to show', 'Open it in another editor; your changes there are kept.'],
  deleted: ['You deleted this file from the port', 'Porting again leaves it deleted.'],
  missing: ['This file is not in the project', 'It has been removed, or its folder was left out of the port.'],
};

function FileHeader({ document, comparable }: { document: FileDocument; comparable: boolean }): ReactNode {
  const state = useProject((project) => project.states.get(document.path));
  const { unified, hideRenames } = usePreferences();
  const text = document.kind === 'text' ? document : undefined;
  const [folder, name, sourceName] = [
    folderName(document.path),
    baseName(document.path),
    text?.source && baseName(text.source),
  ];
  return (
    <header className="file-header">
      {folder && <span className="path muted">{folder}/</span>}
      {sourceName && sourceName !== name && (
        <>
          <span className="path source">{sourceName}</span>
          <ArrowRight aria-label="became" role="img" />
        </>
      )}
      <h2 className="path">{name}</h2>
      {text && !text.editable && <span className="chip">read only</span>}
      {state?.status === 'added' && <span className="chip">added by the port</span>}
      {text?.format.crlf && <span className="chip">CRLF</span>}
      <span className="spacer" />
      {comparable && (
        <>
          <CommandButton id="toggle-renames" icon={EyeOff} pressed={hideRenames} label="Hide renames" quiet />
          <CommandButton
            id="toggle-unified"
            icon={unified ? Columns2 : Rows2}
            label={unified ? 'Split' : 'Unified'}
            quiet
          />
          <CommandButton id="previous-hunk" icon={ArrowUp} />
          <CommandButton id="next-hunk" icon={ArrowDown} />
        </>
      )}
      {state && state.hunks > 0 && (
        <label className="check" title={hint('review-file')}>
          <input type="checkbox" checked={isReviewed(state)} onChange={() => void markReviewed(!isReviewed(state))} />
          Reviewed
          <span className="muted">
            {number(state.reviewedHunks)}/{number(state.hunks)}
          </span>
        </label>
      )}
    </header>
  );
}

function Problems({ path }: { path: string }): ReactNode {
  const saveProblem = useDocument((state) => state.saveProblem);
  const conflict = useProject((state) => state.listing?.conflicts.find((one) => one.file === path));
  return (
    <>
      {saveProblem && (
        <Banner tone="bad" text={`Your latest edits are not saved. ${saveProblem}`}>
          <button className="button small" onClick={saveNow}>
            Try again
          </button>
          <button className="button small" onClick={discardEdits}>
            Discard them
          </button>
        </Banner>
      )}
      {conflict && (
        <Banner tone="warning" text={conflict.message}>
          <button className="button small" onClick={() => resolveConflict('yours')}>
            Keep all of mine
          </button>
          <button className="button small" onClick={() => resolveConflict('generated')}>
            Take all of the new
          </button>
        </Banner>
      )}
    </>
  );
}

function TextPane({ document }: { document: TextDocument }): ReactNode {
  const unified = usePreferences((state) => state.unified);
  const diagnostics = useJobs((state) => state.build?.diagnostics);
  // A mirrored file stays one column when it is first edited.
  const [comparable] = useState(Boolean(document.original) && document.hunks.length > 0);
  const remarks = useMemo(
    (): Remark[] => [
      ...(diagnostics ?? []).flatMap((one) =>
        one.file === document.path && one.line ? { ...one, line: one.line - 1 } : [],
      ),
      ...document.notes.map((note) => ({ ...note, line: note.currentLine - 1 })),
    ],
    [diagnostics, document],
  );
  return (
    <>
      <FileHeader document={document} comparable={comparable} />
      <Problems path={document.path} />
      <Suspense fallback={<div className="diff-box" />}>
        <DiffView document={document} split={comparable && !unified} remarks={remarks} />
      </Suspense>
      {(document.hunks.length > 0 || remarks.length > 0) && <HunkBar document={document} remarks={remarks} />}
    </>
  );
}

export function FilePane(): ReactNode {
  const document = useDocument((state) => state.document);
  const problem = useDocument((state) => state.problem);
  if (!document) return problem && <Empty title="This file could not be read" text={problem} />;
  if (document.kind === 'text') return <TextPane key={`${document.path}\0${document.original}`} document={document} />;
  const [title, text] = NOT_SHOWN[document.kind];
  return (
    <>
      <FileHeader document={document} comparable={false} />
      <Problems path={document.path} />
      <Empty title={title} text={document.size ? `${number(document.size)} bytes. ${text}` : text}>
        {document.kind === 'deleted' && (
          <button className="button" onClick={() => revert('generated')}>
            Restore it
          </button>
        )}
      </Empty>
    </>
  );
}
