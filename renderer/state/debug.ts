import { request } from '../bridge';
import { showShell } from '../terminal/terminals';
import { buildingJob } from './building';

/** The lines, from 0, that have a breakpoint, by path. */
export const breakpointLines = new Map<string, readonly number[]>();

export const debug = (): Promise<void> =>
  buildingJob('Building with symbols', 'debug-launch', async (choices) => {
    const breakpoints = [...breakpointLines].flatMap(([path, lines]) =>
      lines.map((line) => ({ path, line: line + 1 })),
    );
    await showShell(await request('job:debug', { ...choices, breakpoints }));
  });
