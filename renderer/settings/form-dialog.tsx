import { type FormEvent, type ReactNode, useState } from 'react';
import { closeDialog, useUi } from '../state/ui';
import { Banner } from '../ui/banner';
import { Dialog } from '../ui/dialog';
import { Tabs } from '../ui/tabs';
import { useAnswer } from '../ui/use-answer';

interface Props<Value> {
  title: string;
  load(): Promise<Value>;
  save(value: Value): Promise<void>;
  /** By title. */
  pages: Record<string, (value: Value, change: (value: Value) => void, turnTo: (page: string) => void) => ReactNode>;
}

/** Edits a stored value on several pages, and saves it whole. What the store refuses is shown, and nothing is lost. */
export function FormDialog<Value>({ title, load, save, pages }: Props<Value>): ReactNode {
  const loaded = useAnswer(load);
  const [draft, setDraft] = useState<Value>();
  const [page, setPage] = useState(useUi.getState().dialogPage ?? Object.keys(pages)[0]);
  const [refusal, setRefusal] = useState<string>();
  const value = draft ?? loaded.value;
  const problem = refusal ?? loaded.problem;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    save(value!).then(closeDialog, (error: Error) => setRefusal(error.message));
  };
  const footer = (
    <>
      <button className="button" onClick={closeDialog}>
        Cancel
      </button>
      <button className="button primary" form="dialog-form" disabled={!draft}>
        Save
      </button>
    </>
  );
  return (
    <Dialog title={title} kind="large" footer={footer}>
      <Tabs<string>
        label={title}
        tabs={Object.keys(pages).map((id) => ({ id, title: id }))}
        active={page}
        onSelect={setPage}
      />
      {problem && <Banner tone="bad" text={problem} />}
      <form key={page} id="dialog-form" className="form-page" onSubmit={submit}>
        {value && pages[page](value, setDraft, setPage)}
      </form>
    </Dialog>
  );
}
