import type { changes } from './changes';
import type { jobs } from './host';
import type { queries } from './queries';

export interface Progress {
  readonly done: number;
  readonly total: number;
}

type ArgsOf<F extends (...args: never[]) => unknown> = Parameters<F>[1];

export type QueryName = keyof typeof queries;
export type QueryArgs<N extends QueryName> = ArgsOf<(typeof queries)[N]>;
export type QueryResult<N extends QueryName> = ReturnType<(typeof queries)[N]>;

export type ChangeName = keyof typeof changes;
export type ChangeArgs<N extends ChangeName> = ArgsOf<(typeof changes)[N]>;

export type JobName = keyof typeof jobs;
export type JobArgs<N extends JobName> = ArgsOf<(typeof jobs)[N]>;
export type JobResult<N extends JobName> =
  ReturnType<(typeof jobs)[N]> extends Iterator<Progress, infer Result> ? Result : never;
