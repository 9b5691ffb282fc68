import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { type CommandId, COMMANDS } from '../../preload/commands';
import { hint, runCommand } from '../commands';

interface Props {
  id: CommandId;
  icon?: LucideIcon;
  /** Without one, the button is only its icon. */
  label?: string;
  primary?: boolean;
  quiet?: boolean;
  small?: boolean;
  pressed?: boolean;
  disabled?: boolean;
}

export function CommandButton({ id, icon: Icon, label, pressed, disabled, ...looks }: Props): ReactNode {
  const classes = Object.entries({ button: true, 'quiet icon': !label, ...looks }).filter(([, on]) => on);
  return (
    <button
      type="button"
      className={classes.map(([name]) => name).join(' ')}
      title={hint(id)}
      aria-label={label ? undefined : COMMANDS[id].title}
      aria-pressed={pressed}
      disabled={disabled}
      onClick={() => runCommand(id)}
    >
      {Icon && <Icon />}
      {label}
    </button>
  );
}
