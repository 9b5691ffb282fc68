import { CircleX, Lightbulb, OctagonAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

const ICONS = { blocker: OctagonAlert, error: CircleX, check: TriangleAlert, warning: TriangleAlert, tip: Lightbulb };

export function SeverityIcon({ severity }: { severity: keyof typeof ICONS }): ReactNode {
  const Icon = ICONS[severity];
  return <Icon className={`severity ${severity}`} role="img" aria-label={severity} />;
}
