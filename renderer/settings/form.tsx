import './settings.css';
import { Plus, Trash2 } from 'lucide-react';
import { type ChangeEvent, Fragment, type ReactNode, useId, useState } from 'react';
import { Empty } from '../ui/empty';
import { type Field, kindOf, valueAt, withValue } from './fields';

interface Props<Value> {
  fields: Field[];
  value: Value;
  onChange(value: Value): void;
}

function Box<Value extends object>({
  field,
  value,
  onChange,
}: Omit<Props<Value>, 'fields'> & { field: Field }): ReactNode {
  const id = useId();
  const kind = kindOf(field);
  const stored = valueAt(value, field.path);
  const [problem, setProblem] = useState('');
  const change = ({ target }: ChangeEvent<HTMLInputElement & HTMLTextAreaElement & HTMLSelectElement>): void => {
    let message = '';
    try {
      const read = target.value.trim() ? kind.read(target.value) : undefined;
      // A record's kind decides which of its other fields exist, so the old ones go.
      const parent = /^(.+)\.kind$/.exec(field.path)?.[1];
      onChange(withValue(parent ? withValue(value, parent, undefined) : value, field.path, read));
    } catch (error) {
      message = (error as Error).message;
    }
    target.setCustomValidity(message);
    setProblem(message);
  };
  const box = { id, defaultValue: stored === undefined ? '' : kind.write(stored as never), onChange: change };
  const Text = kind.multiline ? 'textarea' : 'input';
  return (
    <>
      <label htmlFor={id}>{field.label}</label>
      {field.choices ? (
        <select {...box}>
          {Object.entries(field.choices).map(([choice, label]) => (
            <option key={choice} value={choice}>
              {label}
            </option>
          ))}
        </select>
      ) : (
        <Text {...box} placeholder={field.hint} />
      )}
      {problem && <p className="bad field-problem">{problem}</p>}
    </>
  );
}

export function Fields<Value extends object>({ fields, ...props }: Props<Value>): ReactNode {
  return (
    <div className="fields">
      {fields
        .filter((field) => field.shown?.(props.value) ?? true)
        .map((field) => (
          <Fragment key={field.path}>
            {field.heading && <h3>{field.heading}</h3>}
            <Box field={field} {...props} />
          </Fragment>
        ))}
    </div>
  );
}

interface RecordsProps<Value> extends Props<Value[]> {
  noun: string;
  /** What these records are for, while there are none. */
  purpose: string;
  blank(): Value;
}

/** A list of records, each named by its first field, with the form of the chosen one. */
export function Records<Value extends object>(props: RecordsProps<Value>): ReactNode {
  const { fields, value: records, onChange, noun, purpose, blank } = props;
  const [chosen, setChosen] = useState(records.length - 1);
  const at = Math.max(0, Math.min(chosen, records.length - 1));
  const addButton = (
    <button
      type="button"
      className="button small"
      onClick={() => (onChange([...records, blank()]), setChosen(records.length))}
    >
      <Plus /> Add a {noun}
    </button>
  );
  if (records.length === 0) {
    return (
      <Empty title={`No ${noun}s yet`} text={purpose}>
        {addButton}
      </Empty>
    );
  }
  return (
    <div className="records">
      <div className="record-list">
        {records.map((record, index) => (
          <button
            key={index}
            type="button"
            className="button quiet"
            aria-pressed={index === at}
            onClick={() => setChosen(index)}
          >
            <span className="ellipsis">{String(valueAt(record, fields[0].path) ?? 'unnamed')}</span>
          </button>
        ))}
        {addButton}
        <button type="button" className="button small" onClick={() => onChange(records.toSpliced(at, 1))}>
          <Trash2 /> Remove
        </button>
      </div>
      <Fields
        key={`${at} of ${records.length}`}
        fields={fields}
        value={records[at]}
        onChange={(record) => onChange(records.with(at, record))}
      />
    </div>
  );
}
