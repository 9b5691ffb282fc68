import type { Project } from '../types';

/** A project's files, each read on first use. */
export class ReadFiles<File> {
  private readonly files = new Map<string, File>();

  constructor(
    private readonly project: Project,
    private readonly read: (path: string, text: string) => File,
  ) {}

  get(path: string): File | undefined {
    const known = this.files.get(path);
    const text = known ? undefined : this.project.texts.get(path);
    if (text !== undefined) this.files.set(path, this.read(path, text));
    return known ?? this.files.get(path);
  }

  /** Lets go of a file that is done with, so that a large project's trees are not all held at once. */
  release(path: string): void {
    this.files.delete(path);
  }
}
