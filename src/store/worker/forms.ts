import type { Draft } from '../../edit/draft';
import type { Form } from '../../edit/fields/form';
import { Project } from '../../project/project';
import type { Scope } from '../../spec/cluster-node';
import { targetOf } from '../../targets/all-targets';
import type { FormName } from '../../targets/target';

export interface FormAddress {
  readonly form: FormName;
  readonly scope: Scope;
}

/** The page names a form, and the core takes that form of the model's target. */
export function withForm<S extends Project | Draft, A extends { readonly form: Form }, R>(
  use: (subject: S, args: A) => R,
): (subject: S, args: Omit<A, 'form'> & Pick<FormAddress, 'form'>) => R {
  return (subject, args) => {
    const { forms } = targetOf(subject instanceof Project ? subject : subject.before);
    return use(subject, { ...args, form: forms[args.form] ?? (() => []) } as unknown as A);
  };
}
