import type { Device } from '../devices/types';
import type { ToolchainInfo } from '../toolchains/types';

/** What a host has. */
export interface Survey {
  host: string;
  toolchains: ToolchainInfo[];
  devices: Device[];
}

/** Something about the machine that will get in the way, with its fix. */
export interface Finding {
  code: string;
  problem: string;
  fix: string;
}

export interface DoctorReport extends Survey {
  findings: Finding[];
}

/** What `setup` would install, to show before it starts. */
export interface SetupPlan {
  name: string;
  what: string;
  size: string;
  licence: string;
  /** Where it goes. */
  destination: string;
  installed: boolean;
}
