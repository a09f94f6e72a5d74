import { listed, shown } from '../../../findings/wording';
import { labelName, labelValue } from './shapes';

const reservedLabel = /^([^/]+\.)?(kubernetes|k8s)\.io\//;
const allowedLabels = [
  /^([^/]+\.)?(kubelet|node)\.kubernetes\.io\//,
  /^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/,
  /^(kubernetes\.io\/(hostname|arch|os)|beta\.kubernetes\.io\/(instance-type|arch|os))$/,
];

/** Whether a kubelet may give its own Node this label. The playbook sets the others through the API. */
export function isKubeletLabel(name: string): boolean {
  return !reservedLabel.test(name) || allowedLabels.some((pattern) => pattern.test(name));
}

/** Why no Node can have this label or taint, as a sentence. */
export function markProblem(noun: 'label' | 'taint', name: string, value: string): string | undefined {
  if (!labelName.fits(name)) return `The ${noun} ${shown(name)} must have ${labelName.wanted}.`;
  if (!labelValue.fits(value))
    return `The value of the ${noun} ${name} must be ${labelValue.wanted}, not ${shown(value)}.`;
  return undefined;
}

const effects = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

/** Why a text is no taint such as `gpu=yes:NoSchedule`, as a sentence. */
export function taintProblem(text: string): string | undefined {
  const [, name = '', value = '', effect = ''] = /^([^=]*?)(?:=(.*))?:([^:]*)$/s.exec(text) ?? [];
  if (effects.includes(effect)) return markProblem('taint', name, value);
  return `The taint ${shown(text)} must end in a colon and ${listed(effects, 'or')}.`;
}
