import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

export interface Option {
  value: string;
  label: string;
  /** A second line; for a disabled option, the reason. */
  detail?: string | null;
  disabled?: boolean;
}

interface Props {
  label: string;
  icon?: LucideIcon;
  value: string | undefined;
  options: Option[];
  /** Shown while nothing is chosen. */
  placeholder?: string;
  disabled?: boolean;
  onChange(value: string): void;
}

export function Picker({ label, icon: Icon, value, options, placeholder, disabled, onChange }: Props): ReactNode {
  return (
    <span className="picker" title={label}>
      {Icon && <Icon />}
      <select
        aria-label={label}
        value={value ?? ''}
        disabled={disabled}
        onChange={(event) => onChange(event.target.value)}
      >
        {/* A select cuts its own label off with no ellipsis. */}
        <button type="button">{options.find((option) => option.value === value)?.label ?? placeholder}</button>
        {value === undefined && (
          <option value="" hidden>
            {placeholder}
          </option>
        )}
        {options.map((option) => (
          <option
            key={option.value}
            value={option.value}
            disabled={option.disabled}
            data-detail={option.detail ?? undefined}
          >
            {option.label}
          </option>
        ))}
      </select>
    </span>
  );
}
