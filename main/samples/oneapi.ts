import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { UsageError, WorkError } from '../errors';
import type { JobContext } from '../jobs/context';
import { lastWords, runJob } from '../jobs/execute';
import { dataPath } from '../jobs/folders';
import { localHost } from '../jobs/local';
import { readIfThere } from '../port/files';
import { SourceTree } from '../port/source-tree';
import type { Sample } from './types';

export const ONEAPI_REPOSITORY = 'https://github.com/oneapi-src/oneAPI-samples.git';
const LANGUAGE_NAMES: Record<string, string> = { cpp: 'C++', c: 'C', fortran: 'Fortran', python: 'Python' };

const words = z._default(z.array(z.string()), []);
const descriptionSchema = z.object({
  name: z.string(),
  description: z._default(z.string(), ''),
  categories: words,
  toolchain: words,
  dependencies: words,
  targetDevice: words,
  languages: z._default(z.array(z.record(z.string(), z.unknown())), []),
  ciTests: z.optional(z.object({ linux: z.optional(z.array(z.object({ env: words, steps: words }))) })),
});

export type SampleDescription = z.infer<typeof descriptionSchema>;

/** A folder's sample.json; undefined if it has none that can be read. */
export function readDescription(folder: string): SampleDescription | undefined {
  const text = readIfThere(path.join(folder, 'sample.json'), 'utf8') ?? '';
  try {
    return descriptionSchema.parse(JSON.parse(text.replace(/^\uFEFF/, '')));
  } catch {
    return undefined;
  }
}

/** Where `cloneSamples` puts its checkout. */
export const clonedSamples = (): string => dataPath('oneAPI-samples');

export function oneapiSamples(checkout: string): Sample[] {
  if (!fs.statSync(checkout, { throwIfNoEntry: false })?.isDirectory()) {
    throw new UsageError(
      `${checkout} is not a folder. Name a checkout of oneAPI-samples, or run "portwright samples clone".`,
    );
  }
  const top = fs.realpathSync(checkout);
  const folders = [...new SourceTree().walk(top)]
    .filter((entry) => path.basename(entry.path) === 'sample.json')
    .map((entry) => path.dirname(entry.path));
  return folders.sort().map((folder) => {
    const id = path.relative(top, folder) || path.basename(top);
    const found =
      readDescription(folder) ??
      descriptionSchema.parse({ name: path.basename(folder), description: 'Its sample.json is damaged.' });
    const isSycl = /SYCL/.test(id + found.categories.join()) || found.toolchain.includes('dpcpp');
    const languages = found.languages.flatMap(Object.keys).map((key) => LANGUAGE_NAMES[key] ?? key);
    return {
      id,
      origin: 'oneapi',
      name: found.name,
      description: found.description,
      folder,
      languages: isSycl && languages.includes('C++') ? ['SYCL', ...languages] : languages,
      devices: found.targetDevice,
      categories: found.categories,
      needs: found.dependencies.filter((one) => !one.startsWith('compiler')),
    };
  });
}

/** Clones oneAPI-samples into the user's data folder, unless it is there already. */
export async function cloneSamples(context: JobContext, repository = ONEAPI_REPOSITORY): Promise<string> {
  const checkout = clonedSamples();
  if (fs.existsSync(checkout)) return checkout;
  // A clone that is cut short must not pass for a checkout.
  const partial = `${checkout}.partial`;
  fs.rmSync(partial, { recursive: true, force: true });
  fs.mkdirSync(path.dirname(partial), { recursive: true });
  const result = await runJob(
    localHost,
    { argv: ['git', 'clone', '--depth=1', '--progress', '--', repository, partial] },
    context,
  );
  if (result.code !== 0) {
    throw new WorkError(
      `The samples could not be cloned: ${lastWords(result)}\nIf you have a checkout, name it with --from.`,
    );
  }
  fs.renameSync(partial, checkout);
  return checkout;
}
