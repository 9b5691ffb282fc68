import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import type { Hunk } from '../../main/port/types';
import type { TextDocument } from '../../preload/types';
import { breakpointLines } from '../state/debug';
import { edited, hasUnsavedEdits, markReviewed, resolveConflict, useDocument } from '../state/document';
import { useJobs } from '../state/jobs';
import { useProject } from '../state/project';
import { usePreferences } from '../state/ui';
import { DiffEditor } from './editor';
import { isPlainRename } from './navigation';
import type { Remark } from './review-field';

interface Props {
  document: TextDocument;
  split: boolean;
  remarks: Remark[];
}

/** Keeps a `DiffEditor` in step with the stores. Its parent gives it a new key when it must be made afresh. */
export default function DiffView({ document, split, remarks }: Props): ReactNode {
  const [parent, searchPlace] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [editor, setEditor] = useState<DiffEditor>();
  const destination = useDocument((state) => state.destination);
  const rules = useProject((state) => state.listing?.rules);
  const hideRenames = usePreferences((state) => state.hideRenames);
  const locked = useJobs((state) => state.running?.channel === 'port') || !document.editable;
  const showing = useMemo(
    () => ({
      document,
      remarks,
      locked,
      isHidden: (hunk: Hunk) => hideRenames && isPlainRename(hunk, rules ?? {}),
    }),
    [document, remarks, locked, hideRenames, rules],
  );

  useEffect(() => {
    const state = useDocument.getState();
    const made = new DiffEditor({
      parent: parent.current!,
      searchPlace: searchPlace.current!,
      document: state.document as TextDocument,
      breakpoints: breakpointLines,
      onEdit: edited,
      onCursor: (line, hunk) => useDocument.setState({ cursor: { line, hunk } }),
      toggleReviewed: (hunk) => void markReviewed(!hunk.reviewed, hunk),
      resolve: (choice, region) => void resolveConflict(choice, region),
    });
    setEditor(made);
    useDocument.setState({ editor: made });
    return () => {
      useDocument.setState({ editor: undefined });
      made.destroy();
    };
  }, [parent, searchPlace]);

  useEffect(() => editor?.setSplit(split), [editor, split]);
  useEffect(() => editor?.show(showing, hasUnsavedEdits()), [editor, showing]);
  useEffect(() => {
    if (!editor || !destination) return;
    const { line, hunk, focus } = destination;
    if (line) editor.reveal(destination, focus);
    else if (!editor.start(hunk === 'last' ? -1 : 1, focus) && focus) editor.focus();
  }, [editor, destination]);

  return (
    <>
      <div ref={searchPlace} className="diff-search" />
      <div ref={parent} className="diff-box" />
    </>
  );
}
