import { WorkerClient } from './client';
import { connectToWorker } from './connection';

/** Answers the forms and previews. */
export const foreground = new WorkerClient(connectToWorker);

/** Runs the jobs, so that an edit never waits behind a check of every node. */
export const background = new WorkerClient(connectToWorker);
