import path from 'node:path';
import { readRecord, writeHostFile } from '../jobs/files';
import { localHost } from '../jobs/local';
import type { Profile } from './types';

const MOST_KEPT = 5;
const fileOf = (folder: string): string => path.resolve(folder, '.portwright/cache/profiles.json');

/** The latest profile of each tool and run, newest first. */
export async function savedProfiles(folder: string): Promise<Profile[]> {
  return (await readRecord<Profile[]>(localHost, fileOf(folder))) ?? [];
}

export async function lastProfile(folder: string): Promise<Profile | undefined> {
  return (await savedProfiles(folder))[0];
}

export const isSameKind = (a: Profile, b: Profile): boolean => a.tool === b.tool && a.run === b.run;

export async function saveProfile(folder: string, profile: Profile): Promise<void> {
  const others = (await savedProfiles(folder)).filter((one) => !isSameKind(one, profile));
  await writeHostFile(localHost, fileOf(folder), JSON.stringify([profile, ...others].slice(0, MOST_KEPT)));
}
