export interface CommandInfo {
  title: string;
  menu: 'File' | 'View' | 'Go' | 'Review' | 'Run' | 'Terminal';
  /** As Electron writes accelerators. */
  keys?: string;
}

/** Every command, in the order of the menus. The palette and the keyboard use the same table. */
export const COMMANDS = {
  'open-folder': { menu: 'File', title: 'Open Folder…', keys: 'Ctrl+O' },
  samples: { menu: 'File', title: 'Browse Samples…' },
  'new-project': { menu: 'File', title: 'New SYCL Project…' },
  save: { menu: 'File', title: 'Save Now', keys: 'Ctrl+S' },
  'export-html': { menu: 'File', title: 'Export HTML Report…' },
  'export-sarif': { menu: 'File', title: 'Export SARIF…' },
  'export-patch': { menu: 'File', title: 'Export Patch…' },
  settings: { menu: 'File', title: 'Project Settings…', keys: 'Ctrl+,' },
  machine: { menu: 'File', title: 'Toolchains and Hosts…' },
  'close-project': { menu: 'File', title: 'Close Project' },

  palette: { menu: 'View', title: 'Command Palette…', keys: 'Ctrl+Shift+P' },
  overview: { menu: 'View', title: 'Show Overview', keys: 'Ctrl+Shift+O' },
  'toggle-unified': { menu: 'View', title: 'Switch Between Split and Unified', keys: 'Ctrl+\\' },
  'toggle-renames': { menu: 'View', title: 'Hide or Show Plain Renames', keys: 'Ctrl+Shift+H' },
  'toggle-panel': { menu: 'View', title: 'Hide or Show the Panel', keys: 'Ctrl+J' },
  'show-notes': { menu: 'View', title: 'Show Notes', keys: 'Ctrl+Shift+N' },
  'show-errors': { menu: 'View', title: 'Show Build Errors', keys: 'Ctrl+Shift+M' },
  'show-verdict': { menu: 'View', title: 'Show the Verdict' },
  'show-history': { menu: 'View', title: 'Show Devices and History' },
  'show-profile': { menu: 'View', title: 'Show the Profile' },

  'quick-open': { menu: 'Go', title: 'Go to File…', keys: 'Ctrl+P' },
  'filter-files': { menu: 'Go', title: 'Filter Files', keys: 'Ctrl+Shift+E' },
  'next-hunk': { menu: 'Go', title: 'Next Hunk', keys: 'Alt+Down' },
  'previous-hunk': { menu: 'Go', title: 'Previous Hunk', keys: 'Alt+Up' },
  'next-note': { menu: 'Go', title: 'Next Note', keys: 'F8' },
  'previous-note': { menu: 'Go', title: 'Previous Note', keys: 'Shift+F8' },
  'next-file': { menu: 'Go', title: 'Next Changed File', keys: 'Ctrl+PageDown' },
  'previous-file': { menu: 'Go', title: 'Previous Changed File', keys: 'Ctrl+PageUp' },

  'review-hunk': { menu: 'Review', title: 'Mark Hunk Reviewed', keys: 'Ctrl+Enter' },
  'review-file': { menu: 'Review', title: 'Mark File Reviewed', keys: 'Ctrl+Shift+Enter' },
  'revert-hunk': { menu: 'Review', title: 'Revert Hunk to the Original', keys: 'Ctrl+Alt+Z' },
  'restore-hunk': { menu: 'Review', title: "Restore the Translator's Hunk", keys: 'Ctrl+Alt+R' },
  compare: { menu: 'Review', title: 'Compare Translators…' },
  find: { menu: 'Review', title: 'Find and Replace', keys: 'Ctrl+F' },

  port: { menu: 'Run', title: 'Port', keys: 'F4' },
  'port-options': { menu: 'Run', title: 'Port Options…', keys: 'Shift+F4' },
  build: { menu: 'Run', title: 'Build', keys: 'Ctrl+Shift+B' },
  run: { menu: 'Run', title: 'Run', keys: 'F5' },
  verify: { menu: 'Run', title: 'Verify', keys: 'F6' },
  'verify-all': { menu: 'Run', title: 'Verify on Every Device', keys: 'Shift+F6' },
  profile: { menu: 'Run', title: 'Profile', keys: 'F7' },
  debug: { menu: 'Run', title: 'Debug', keys: 'Ctrl+F5' },
  breakpoint: { menu: 'Run', title: 'Set or Remove a Breakpoint', keys: 'F9' },
  cancel: { menu: 'Run', title: 'Cancel the Job', keys: 'Shift+F5' },
  setup: { menu: 'Run', title: 'Install a Compiler…' },

  terminal: { menu: 'Terminal', title: 'Focus or Leave the Terminal', keys: 'Ctrl+`' },
  'new-terminal': { menu: 'Terminal', title: 'New Terminal', keys: 'Ctrl+Shift+T' },
  'node-terminal': { menu: 'Terminal', title: 'New Terminal on a Compute Node' },
  'close-terminal': { menu: 'Terminal', title: 'Close Terminal', keys: 'Ctrl+Shift+W' },
  'find-in-terminal': { menu: 'Terminal', title: 'Find in Terminal', keys: 'Ctrl+Shift+F' },
} as const satisfies Record<string, CommandInfo>;

export type CommandId = keyof typeof COMMANDS;
export const COMMAND_LIST = Object.entries(COMMANDS) as [CommandId, CommandInfo][];
