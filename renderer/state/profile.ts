import { create } from 'zustand';
import type { Profile, Profiler } from '../../main/profile/types';
import { request } from '../bridge';
import { buildingJob, endLine, takeBuild } from './building';
import { showPanel } from './ui';

interface ProfileState {
  tool: Profiler;
  profile?: Profile;
  /** Why the last attempt gave none. */
  problem?: string;
}

export const useProfile = create<ProfileState>(() => ({ tool: 'built-in' }));

export async function loadProfile(): Promise<void> {
  useProfile.setState({ profile: undefined, problem: undefined });
  useProfile.setState({ profile: await request('profile:last') });
}

export const profile = (): Promise<void> =>
  buildingJob('Profiling', 'job:profile', async (choices) => {
    const { build, profile, problem } = await request('job:profile', { ...choices, tool: useProfile.getState().tool });
    if (!(await takeBuild(build))) return;
    useProfile.setState(profile ? { profile, problem: undefined } : { problem });
    endLine(profile !== undefined, problem ?? 'The profile is in the Profile tab.');
    showPanel('profile');
  });
