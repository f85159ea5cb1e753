import { pathToFileURL } from 'node:url';
import { build, install } from './prepare-checkout.mjs';

install();
build();

// In this process, so that a signal to it stops the server.
process.argv.splice(2, 0, 'serve');
await import(pathToFileURL('dist/cli.cjs').href);
