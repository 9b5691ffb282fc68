export type JobEvent =
  /** Portwright's own words: what it does next. */
  | { kind: 'step'; text: string }
  /** The exact command, quoted for a shell. */
  | { kind: 'command'; text: string; cwd: string; host: string }
  /** A job's bytes, as they came through its pipes. */
  | { kind: 'stdout' | 'stderr'; data: Uint8Array };

/** What every long use case takes. It never prints by itself, and rejects with an `AbortError` when cancelled. */
export interface JobContext {
  signal?: AbortSignal;
  output(event: JobEvent): void;
}

export const SILENT: JobContext = { output: () => {} };

/** An event as a terminal shows it. Lines end in a bare line feed. */
export function terminalText(event: JobEvent, colour: boolean): string | Uint8Array {
  if ('data' in event) return event.data;
  const [style, text] =
    event.kind === 'step' ? [1, event.text] : [2, `${event.host === 'local' ? '' : `${event.host} `}$ ${event.text}`];
  return colour ? `\x1b[${style}m${text}\x1b[0m\n` : `${text}\n`;
}
