import { type JobContext, terminalText } from '../jobs/context';

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);
}

/** Gathers an option that may be given many times. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** Shows jobs on standard error, and turns Ctrl-C into a cancellation that reaches all their children. */
export function commandContext(): JobContext {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) process.on(name, () => controller.abort());
  return {
    signal: controller.signal,
    output: (event) => void process.stderr.write(terminalText(event, process.stderr.isTTY)),
  };
}

/** Rows of cells as lines with aligned columns. */
export function table(rows: string[][]): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  return rows.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column]))
      .join('  ')
      .trimEnd(),
  );
}
