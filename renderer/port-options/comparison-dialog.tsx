import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react';
import type { TextDocument } from '../../preload/types';
import { request } from '../bridge';
import { DiffEditor } from '../diff/editor';
import { plural } from '../format';
import { useDocument } from '../state/document';
import { blockerCount, useProject } from '../state/project';
import { Banner } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Empty } from '../ui/empty';
import { Picker } from '../ui/picker';
import { Spinner } from '../ui/spinner';
import { useAnswer } from '../ui/use-answer';
import { BUILT_IN, EnginePicker } from './engine-picker';

function Difference({ document }: { document: TextDocument }): ReactNode {
  const [parent, searchPlace] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  useEffect(() => {
    const editor = new DiffEditor({ parent: parent.current!, searchPlace: searchPlace.current!, document });
    editor.setSplit(true);
    editor.show({ document, remarks: [], isHidden: () => false, locked: true }, false);
    return () => editor.destroy();
  }, [document, parent, searchPlace]);
  return (
    <>
      <div ref={searchPlace} className="diff-search" />
      <div ref={parent} className="diff-box" />
    </>
  );
}

function Comparison({ engine }: { engine: string }): ReactNode {
  const blockers = useProject(blockerCount);
  const [path, setPath] = useState(useDocument.getState().destination?.path);
  const { value, problem } = useAnswer(useCallback(() => request('port:compare', engine), [engine]));
  useEffect(() => () => void request('app:cancel', 'port:compare'), []);
  if (problem) return <Banner tone="bad" text={problem} />;
  if (!value)
    return (
      <div className="empty">
        <Spinner text="Porting a copy…" />
      </div>
    );
  const shown = value.files.find((file) => file.path === path) ?? value.files[0];
  if (!shown) return <Empty title="Both translators give the same text" />;
  return (
    <>
      <Difference document={shown} />
      <div className="dialog-footer row">
        <Picker
          label="File"
          value={shown.path}
          options={value.files.map((file) => ({ value: file.path, label: file.path }))}
          onChange={setPath}
        />
        <span className="grow muted">
          {plural(value.differing, 'file differs', 'files differ')}. This port has {plural(blockers, 'blocker')}, and
          the other would have {value.blockers}.
        </span>
      </div>
    </>
  );
}

/** The port's generated text beside what another translator makes of the same source. */
export default function ComparisonDialog(): ReactNode {
  const own = useProject((state) => state.listing?.engine) ?? BUILT_IN;
  const [other, setOther] = useState(own === BUILT_IN ? undefined : BUILT_IN);
  return (
    <Dialog title="Compare translators" kind="large">
      <div className="compare-sides">
        <strong>This port ({own}), without your edits</strong>
        <EnginePicker label="Other translator" value={other} except={own} onChange={setOther} />
      </div>
      {other ? (
        <Comparison key={other} engine={other} />
      ) : (
        <Empty title="Choose another translator" text="It ports a copy of the source. Your port stays as it is." />
      )}
    </Dialog>
  );
}
