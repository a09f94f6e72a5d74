import type { Form } from '../../edit/fields/setting';
import type { Scope } from '../../spec/cluster-node';
import { interfacesForm } from '../../targets/linux/network/interfaces-form';
import { routesForm } from '../../targets/linux/network/routes-form';
import { addonsForm } from '../../targets/salt/addons/addons-form';
import { clusterForm } from '../../targets/salt/cluster/cluster-form';
import { dockerForm } from '../../targets/salt/docker/docker-form';
import { engineForm } from '../../targets/salt/engine/engine-form';
import { kubeletForm } from '../../targets/salt/kubelet/kubelet-form';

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
