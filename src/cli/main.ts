#!/usr/bin/env node
import { runCommandLine } from './run-command-line';

// A reader such as `head` may close the pipe before all is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  console.error(`cluster-model: cannot write the output: ${error.message}`);
  process.exit(1);
});

process.exitCode = await runCommandLine(process.argv.slice(2));
