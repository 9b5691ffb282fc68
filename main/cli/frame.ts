import { type JobContext, terminalText } from '../jobs/context';
import type { Launch } from '../jobs/host';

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

/** Gives the terminal to an interactive program, whose exit code becomes ours. */
export async function takeOverTerminal({ file, args, cwd, env }: Launch): Promise<void> {
  const { spawnSync } = await import('node:child_process');
  process.exitCode = spawnSync(file, args, { cwd, env, stdio: 'inherit' }).status ?? 1;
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
