import { hostname } from 'node:os';
import path from 'node:path';
import type { JobContext } from '../jobs/context';
import { digest, readRecord, writeHostFile } from '../jobs/files';
import type { Host } from '../jobs/host';
import { localHost } from '../jobs/local';
import { mirror } from '../jobs/mirror';
import type { Project } from './project';
import type { BuildRequest } from './types';

/** What the last build in a workspace was, and made. */
export interface BuildRecord {
  /** What `run` and `verify` go on with, unless they are told otherwise. */
  request: Pick<BuildRequest, 'toolchain' | 'target' | 'defines' | 'configure'>;
  /** A digest of each source and build file, and when those were read. */
  code: Record<string, string>;
  readAt: number;
  /** A digest of the compiler, flags and variables that each build tree holds objects of. */
  setups: Record<string, string>;
  /** Files that builds wrote into the project's own tree. */
  products: string[];
  /** The stamps of the objects and programs that are accounted for; any other was built behind our back. */
  binaries: Record<string, string>;
  /** A ported file is among what the present objects were compiled from. */
  compiledPort: boolean;
}

export const recordPath = (root: string): string => `${root}/.portwright/cache/build.json`;

/** What builds on this machine have written into the project's own tree. */
export async function productsOf({ root }: Project): Promise<string[]> {
  return (await readRecord<BuildRecord>(localHost, recordPath(root)))?.products ?? [];
}

/** A copy that must be apart from the project: the original's, or one for each task of a job array. */
export interface Copy {
  name: string;
  /** The port on whose behalf it is made. */
  owner: string;
}

/** Where a project is built on a host: in place if that can be, and else in a copy. */
export function workspaceRoot(project: Project, host: Host, copy?: Copy): string {
  const owner = copy?.owner ?? project.root;
  if (host.copies) {
    const name = [path.basename(owner).replace(/[^\w.-]+/g, '_'), digest([hostname(), owner]).slice(0, 8), copy?.name];
    return `${host.copies}/${name.filter(Boolean).join('-')}`;
  }
  return copy ? path.join(owner, '.portwright', copy.name === 'reference' ? '' : 'cache', copy.name) : project.root;
}

/** Brings a workspace up to date. What was built on this machine stays here. */
export async function fill(project: Project, host: Host, root: string, context: JobContext): Promise<void> {
  if (root === project.root && !host.copies) return;
  const built = new Set(await productsOf(project));
  await mirror(
    project.root,
    project.files.filter((file) => !built.has(file) && !project.replaced?.has(file)),
    host,
    root,
    context,
  );
  for (const [file, text] of project.replaced ?? [])
    await writeHostFile(host, `${root}/${file}`, Buffer.from(text, 'latin1'));
}
