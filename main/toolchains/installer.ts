import type { JobContext } from '../jobs/context';

/** What `portwright setup NAME` installs. Each is one file in installers/, listed in installers/index.ts. */
export interface Installer {
  name: string;
  what: string;
  size: string;
  licence: string;
  destination(): string;
  installed(): boolean | Promise<boolean>;
  install(context: JobContext): Promise<void>;
}
