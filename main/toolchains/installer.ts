import type { JobContext } from '../jobs/context';

/** A package manager, with the packages to take from it. */
export interface Source {
  destination(): string;
  installed(): Promise<boolean>;
  install(context: JobContext): Promise<void>;
}

/** What `portwright setup NAME` installs. Each is one file in installers/, listed in installers/index.ts. */
export interface Installer extends Source {
  name: string;
  what: string;
  size: string;
  licence: string;
}
