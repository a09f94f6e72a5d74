#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { runCommandLine } from './run-command-line';

// A reader such as `head` may close the pipe before all is written.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') process.exit();
  console.error(`cluster-model: cannot write the output: ${error.message}`);
  process.exit(1);
});

// Most commands end within a second, and V8 would spend a third of that on inlining functions into each other.
setFlagsFromString('--max-inlined-bytecode-size-cumulative=150');
// These keep nearly all that they work out, so full collections find little to free.
if (/^(check|render|diff)$/.test(process.argv[2] ?? '')) setFlagsFromString('--heap-growing-percent=300');

process.exitCode = await runCommandLine(process.argv.slice(2));
