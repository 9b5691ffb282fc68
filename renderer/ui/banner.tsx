import { CircleX, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { AdviceButton } from './advice-button';
import { Prose } from './prose';

const ICONS = { bad: CircleX, warning: TriangleAlert, plain: Info };

export function Banner(props: { tone: keyof typeof ICONS; text: string; children?: ReactNode }): ReactNode {
  const Icon = ICONS[props.tone];
  return (
    <div className={`banner ${props.tone}`} role={props.tone === 'bad' ? 'alert' : 'status'}>
      <Icon />
      <p>
        <Prose text={props.text} />
      </p>
      <AdviceButton message={props.text} />
      {props.children}
    </div>
  );
}
