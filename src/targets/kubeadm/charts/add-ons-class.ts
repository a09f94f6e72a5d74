import { editYaml } from '../../../yaml/edit';
import { fromPlain } from '../../../yaml/plain';
import { bundledAddOns } from './bundled-add-ons';
import { chartPath } from './chart-entries';

const start = `parameters:
  kubeadm:
    kubelet:
      # Kubelets ask the cluster for their certificates, and kubelet-csr-approver approves them.
      serverTLSBootstrap: true
    # Helm releases by name. Each may have \`values\`.
    charts:
`;

/** The text of a new cluster's `kubernetes/addons.yml`. */
export function addOnsClass(): string {
  return editYaml(
    start,
    [...bundledAddOns].map(([name, { source, isOnAtFirst }]) => ({
      set: ['parameters', ...chartPath(name)],
      value: fromPlain({ enabled: isOnAtFirst, ...source }),
    })),
  );
}
