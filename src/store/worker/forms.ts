import { addonsForm } from '../../cluster/addons/addons-form';
import { engineForm } from '../../cluster/engines/engine-form';
import type { Scope } from '../../cluster/cluster-node';
import { dockerForm } from '../../cluster/docker/docker-form';
import type { Form } from '../../cluster/fields/setting';
import { kubeletForm } from '../../cluster/kubelet/kubelet-form';
import { interfacesForm } from '../../cluster/network/interfaces-form';
import { routesForm } from '../../cluster/network/routes-form';
import { clusterForm } from '../../cluster/settings/cluster-form';

/** The forms that the page may show. */
export const forms = {
  addons: addonsForm,
  engine: engineForm,
  cluster: clusterForm,
  interfaces: interfacesForm,
  routes: routesForm,
  docker: dockerForm,
  kubelet: kubeletForm,
} satisfies Record<string, Form>;

export interface FormAddress {
  readonly form: keyof typeof forms;
  readonly scope: Scope;
}

/** The page names a form, and the core takes the form itself. */
export function withForm<S, A extends { readonly form: Form }, R>(
  use: (subject: S, args: A) => R,
): (subject: S, args: Omit<A, 'form'> & Pick<FormAddress, 'form'>) => R {
  return (subject, args) => use(subject, { ...args, form: forms[args.form] } as unknown as A);
}
