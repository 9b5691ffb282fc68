import type { ReactNode } from 'react';
import { settingFor } from './setting-for';

export function SettingButton({ message }: { message: string }): ReactNode {
  const action = settingFor(message);
  return (
    action && (
      <button className="button small" onClick={action.run}>
        {action.label}
      </button>
    )
  );
}
