import type { ReactNode } from 'react';
import { request } from '../bridge';
import { useProject } from '../state/project';
import { Picker } from '../ui/picker';
import { useAnswer } from '../ui/use-answer';

export const BUILT_IN = 'built-in';

const loadEngines = () => request('machine:engines');

interface Props {
  label: string;
  value: string | undefined;
  /** A translator to leave out. */
  except?: string;
  onChange(engine: string): void;
}

/** The translators to the project's target. One that is missing says how to get it. */
export function EnginePicker({ except, ...picker }: Props): ReactNode {
  const target = useProject((state) => state.project?.target);
  const { value: engines = [] } = useAnswer(loadEngines);
  const options = [
    { value: BUILT_IN, label: 'Built-in translator', detail: 'Needs nothing installed' },
    ...engines
      .filter((engine) => engine.target === target)
      .map(({ id, name, available, problem }) => ({ value: id, label: name, detail: problem, disabled: !available })),
  ];
  return (
    <Picker {...picker} placeholder="Choose a translator" options={options.filter((one) => one.value !== except)} />
  );
}
