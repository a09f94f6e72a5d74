import type { Change } from '../edit/draft';
import type { Project } from '../project/project';
import type { Place } from '../reclass/files';

export interface RegistrationRule {
  readonly name: string;
  /** The machines that it matches, in words. */
  readonly condition: string;
  readonly classes: readonly string[];
  readonly place?: Place;
}

/** What a machine with some hostname would become. */
export interface Trial {
  /** Why it would not become a new node. */
  readonly refusal?: string;
  readonly rules: readonly string[];
  readonly file?: string;
  /** Why reclass would refuse the node. */
  readonly faults: readonly string[];
}

export interface Registration {
  /** The rules that make nodes. */
  rules(project: Project): RegistrationRule[];
  tryHostname(project: Project, args: { readonly hostname: string }): Trial;
  /** Lets machines whose hostname starts with `prefix` register themselves as compute nodes. */
  readonly addRule: Change<{ readonly prefix: string; readonly group?: string }>;
  readonly removeRule: Change<{ readonly name: string }>;
}
