import { once } from 'node:events';
import { createWriteStream } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { JobContext } from '../jobs/context';
import { demand, lastWords, OUTPUT_LIMIT, runJob } from '../jobs/execute';
import { forFiles } from '../jobs/files';
import { localHost } from '../jobs/local';
import { shell } from '../jobs/shell-text';
import { type Compared, type CompareOptions, compareTexts, excerpt } from './compare';
import type { Observation } from './observe';
import type { Difference } from './types';

/** A file that agreed counts as a result if `lines` is above 0. */
export type ComparedFile = Omit<Compared, 'tolerance'> & { file: string };

function whole(where: string, message: string): Difference {
  return { where, message, expected: excerpt([], null), actual: excerpt([], null) };
}

async function download({ host, cwd }: Observation, file: string, to: string, signal?: AbortSignal): Promise<string> {
  if (host.id === 'local') return path.join(cwd, file);
  const sink = createWriteStream(to);
  const quiet = (): void => {};
  await host.execute(
    { argv: ['cat', `./${file}`], cwd },
    { signal, stdout: (data) => sink.write(data), stderr: quiet, note: quiet },
  );
  await once(sink.end(), 'close');
  return to;
}

async function compareByCommand(
  file: string,
  sides: Observation[],
  command: string,
  context: JobContext,
): Promise<string | undefined> {
  const folder = await mkdtemp(path.join(tmpdir(), 'portwright-'));
  try {
    const paths = await Promise.all(
      sides.map((side, index) =>
        download(side, file, path.join(folder, `${index}-${path.basename(file)}`), context.signal),
      ),
    );
    const cwd = sides[1].host.id === 'local' ? sides[1].cwd : undefined;
    // A command that names neither file gets both as its arguments.
    const script = /\$\{?[12@*]/.test(command) ? command : `${command} "$@"`;
    const result = await runJob(localHost, { argv: shell(script, ...paths), cwd }, context);
    return result.code === 0 ? undefined : `the comparing command says: ${lastWords(result)}`;
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

async function compareFile(
  file: string,
  sides: Observation[],
  options: CompareOptions,
  context: JobContext,
): Promise<ComparedFile> {
  const sizes = sides.map(({ written }) => written.get(file)!.size);
  const isSmall = Math.max(...sizes) <= OUTPUT_LIMIT;
  const contents = await Promise.all(
    sides.map(async ({ host, cwd }) =>
      isSmall
        ? demand(host, `read ${file}`, { argv: ['cat', `./${file}`], cwd }, context)
        : Buffer.from(await forFiles(host, cwd, ['sha256sum'], [file])),
    ),
  );
  if (isSmall && !contents.some((bytes) => bytes.includes(0))) {
    const [expected, actual] = sides.map(({ circumstances }, index) => ({ ...circumstances, bytes: contents[index] }));
    return { file, ...compareTexts(file, expected, actual, options) };
  }
  let message: string | undefined;
  if (options.binaryCommand) {
    message = await compareByCommand(file, sides, options.binaryCommand, context);
  } else if (!contents[0].equals(contents[1])) {
    const at = contents[0].findIndex((byte, index) => byte !== contents[1][index]);
    const how =
      sizes[0] !== sizes[1]
        ? `expected ${sizes[0]} bytes, got ${sizes[1]}`
        : `the bytes differ${isSmall ? ` at offset ${at}` : ''}`;
    message = `${how}; to allow for rounding, give the run a compare.binaryCommand`;
  }
  return { file, difference: message ? whole(file, message) : undefined, setAside: [], lines: 1, numbers: 0 };
}

/** Compares the files that two runs freshly wrote, up to the first that differs. */
export async function compareWritten(
  reference: Observation,
  port: Observation,
  options: CompareOptions,
  context: JobContext,
): Promise<ComparedFile[]> {
  const results: ComparedFile[] = [];
  for (const file of [...new Set([...reference.written.keys(), ...port.written.keys()])].sort()) {
    if (reference.written.has(file) && port.written.has(file)) {
      results.push(await compareFile(file, [reference, port], options, context));
    } else {
      const message = port.written.has(file) ? 'only the port wrote this file' : 'the port did not write this file';
      results.push({ file, difference: whole(file, message), setAside: [], lines: 0, numbers: 0 });
    }
    if (results.at(-1)!.difference) break;
  }
  return results;
}
