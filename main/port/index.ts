export { describeTarget, type TargetDescription } from './describe';
export { resolveConflict, revert, saveFile, setReviewed } from './editing';
export { isPort, openPort, readManifest } from './manifest';
export { portProject } from './port-project';
export { readProjectRules, writeProjectRules } from './project-rules';
export type * from './types';
export { conflictsOf, fileStates, generatedBuildFile, originalLine, viewFile } from './view';
export { sourceChanged } from './source-changed';
