import fs from 'node:fs';
import path from 'node:path';
import type { Input, Result } from '../../preload/channels';
import { projectKey } from '../../preload/project-key';
import type { ProjectInfo } from '../../preload/types';
import { WorkError } from '../errors';
import { STATE_FOLDER } from '../port/files';
import { MANIFEST_NAME } from '../port/manifest';
import type { Target } from '../translate/types';
import { folderFor, freshFolder } from './new-folders';
import type { UserState } from './user-state';
import type { Workers } from './workers';

const MOST_RECENT = 30;

/** The open project, the recent ones, and which folders are trusted. */
export class Projects {
  current?: ProjectInfo;
  /** The folder that the app started with, which is opened while the page loads. */
  first?: { name: string; opened: Promise<unknown> };
  /** A folder from a second command line, which the page opens once it has saved its edits. */
  offered?: string;
  /** Folders that the user has picked in a dialog, which a port's options may name. */
  readonly picked = new Set<string | undefined>();
  private chosenDestination?: string;

  constructor(
    private readonly state: UserState,
    private readonly workers: Workers,
  ) {
    workers.onLoss = () => this.watch();
  }

  required(): ProjectInfo {
    if (!this.current) throw new WorkError('Open a folder first.');
    return this.current;
  }

  /** Opens a port, or a source with the port that was last made of it. */
  async open(folder: string): Promise<ProjectInfo> {
    const project = await this.describe(folder);
    return this.show(project.port ? project : ((await this.portsOf(project.source))[0] ?? project));
  }

  openFirst(folder: string): void {
    this.first = { name: path.basename(folder), opened: this.open(folder) };
    this.first.opened.catch(() => this.close());
    this.workers.warmUp();
  }

  /** Rejects once if the first folder could not be opened. */
  async takeFirst(): Promise<ProjectInfo | undefined> {
    await this.first?.opened.finally(() => (this.first = undefined));
    return this.current;
  }

  async reopen(key: string): Promise<ProjectInfo> {
    const known = key === this.offered || this.state.data.recent.some((one) => projectKey(one) === key);
    if (!known) throw new WorkError('That is no recent project.');
    return this.open(key);
  }

  async switchTarget(target: Target): Promise<ProjectInfo> {
    const { source } = this.required();
    const port = (await this.portsOf(source)).find((one) => one.target === target);
    return this.show(port ?? { ...(await this.describe(source)), target });
  }

  forget(key: string): void {
    this.state.update({ recent: this.state.data.recent.filter((one) => projectKey(one) !== key) });
  }

  close(): void {
    this.current = undefined;
    for (const scan of ['scan:inventory', 'scan:outlook', 'scan:loops']) void this.workers.cancel(scan);
    this.state.update({ open: undefined });
    this.watch();
  }

  destination(chosen?: string): string {
    const { name, port, target } = this.required();
    if (chosen) this.chosenDestination = folderFor(`${name}-${target}`, chosen);
    return port ?? this.chosenDestination ?? freshFolder(`${name}-${target}`);
  }

  requirePickedFolders({ root, includeFolders = [] }: Input<'port:run'>): void {
    const { options: earlier } = this.required();
    const allowed = new Set([undefined, ...this.picked, earlier.root, ...(earlier.includeFolders ?? [])]);
    if (![root, ...includeFolders].every((folder) => allowed.has(folder))) {
      throw new WorkError("Choose the port's folders in Port Options.");
    }
  }

  async port(options: Input<'port:run'>): Promise<Result<'port:run'>> {
    const { source, port, target } = this.required();
    this.requirePickedFolders(options);
    const trusted = this.isTrusted();
    const out = this.destination();
    const conflicts = await this.workers.call(
      'port',
      { ...options, target, source: port ? undefined : source, out },
      undefined,
      true,
    );
    const project = this.show(await this.describe(out));
    if (trusted) this.trust();
    return { project, conflicts };
  }

  /** A port names its source, and verifying builds both, so neither vouches for the other. */
  isTrusted(): boolean {
    return this.paths().every((folder) => this.state.data.trusted.includes(folder));
  }

  requireTrust(): void {
    if (!this.isTrusted()) throw new WorkError("Building runs this folder's code. Trust the folder first.");
  }

  trust(): void {
    this.state.update({ trusted: [...new Set([...this.state.data.trusted, ...this.paths()])] });
  }

  private paths(): string[] {
    const { source, port } = this.required();
    return port ? [source, port] : [source];
  }

  /** A source is read whole, which holds the thread, so it gets a process that a cancel can end. */
  private describe(folder: string): Promise<ProjectInfo> {
    const isSource = !fs.existsSync(path.join(folder, STATE_FOLDER, MANIFEST_NAME));
    return this.workers.call('describe', folder, undefined, isSource);
  }

  private async portsOf(source: string): Promise<ProjectInfo[]> {
    const known = this.state.data.recent.filter((one) => one.source === source && one.port);
    const described = await Promise.allSettled(known.map((one) => this.describe(projectKey(one))));
    return described.flatMap((one) =>
      one.status === 'fulfilled' && one.value.port && one.value.source === source ? [one.value] : [],
    );
  }

  private show(project: ProjectInfo): ProjectInfo {
    this.current = project;
    this.chosenDestination = undefined;
    const open = { source: project.source, port: project.port };
    const others = this.state.data.recent.filter(
      (one) => projectKey(one) !== projectKey(open) && projectKey(one) !== open.source,
    );
    this.state.update({ open, recent: [open, ...others].slice(0, MOST_RECENT) });
    this.watch();
    return project;
  }

  private watch(): void {
    void this.workers.request('watch', undefined, this.current);
  }
}
