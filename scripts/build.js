// Bundles the command line into dist/cli, then the app.
import { buildApp } from './build-app.js';
import { buildCli } from './build-cli.js';

await buildCli();
await buildApp();
