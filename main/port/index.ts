import type { Conflict, FileState, FileView, Port, PortRequest, PortResult, Resolution } from './types';

export type * from './types';

/** Creates a port, or ports again into an existing one. */
export declare function portProject(request: PortRequest): Promise<PortResult>;
export declare function isPort(directory: string): boolean;
export declare function openPort(directory: string): Port;
export declare function fileStates(port: Port, paths?: string[]): FileState[];
export declare function viewFile(port: Port, path: string): FileView;
/** `loaded` is the text that the editor started from: changes made on disk since then are merged in. */
export declare function saveFile(port: Port, path: string, text: string, loaded?: string): void;
export declare function revert(port: Port, path: string, to: 'original' | 'generated', hunkId?: string): void;
export declare function setReviewed(port: Port, path: string, reviewed: boolean, hunkIds?: string[]): void;
export declare function conflictsOf(port: Port): Conflict[];
export declare function resolveConflict(port: Port, path: string, choice: Resolution, region?: number): void;
export declare function originalLine(
  port: Port,
  path: string,
  line: number,
): { source: string; line: number } | undefined;
export declare function readProjectRules(port: Port): Record<string, string>;
export declare function writeProjectRules(port: Port, renames: Record<string, string>): void;
