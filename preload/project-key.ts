import type { Folders } from './types';

/** The folder that stands for a project: the one that its tree shows, and by which it is opened again. */
export const projectKey = ({ source, port }: Folders): string => port ?? source;
