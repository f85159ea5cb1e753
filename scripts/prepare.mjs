import { realpathSync } from 'node:fs';
import { build } from './prepare-checkout.mjs';

// npm runs this before it packs, when it installs from git, and after a plain install in a checkout.
// The first two must end with a built app. The last should stay quick.
const { npm_command: command = '', INIT_CWD: startedIn = '.' } = process.env;
const isPlainInstall = ['install', 'ci'].includes(command) && realpathSync(startedIn) === realpathSync('.');

if (!isPlainInstall) build();
