export function electronRuntime(): { executable: string; dist: string; version: string; standIn: boolean };
export function sandboxSwitches(): string[];
