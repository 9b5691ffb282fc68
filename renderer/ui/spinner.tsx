import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Spinner({ text }: { text: string }): ReactNode {
  return (
    <span className="spinner" role="status">
      <LoaderCircle />
      <span className="ellipsis">{text}</span>
    </span>
  );
}
