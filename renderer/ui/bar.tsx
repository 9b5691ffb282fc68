import type { ReactNode } from 'react';

/** One bar of a chart, with its value in words after it. */
export function Bar({ share, tone, text }: { share: number; tone: string; text: ReactNode }): ReactNode {
  return (
    <div className="bar">
      <span className={tone} style={{ width: `${(share || 0) * 60}%` }} />
      {text}
    </div>
  );
}
