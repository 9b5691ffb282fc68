import type { ReactNode } from 'react';

/** A message of the use cases, which put `code` between backticks as the command line shows it. */
export function Prose({ text }: { text: string }): ReactNode {
  return text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
