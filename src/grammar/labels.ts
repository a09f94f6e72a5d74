import type { Grammar } from './grammar';
import { isSubdomain } from './hosts';

const labelWord = /^[a-z0-9]([\w.-]{0,61}[a-z0-9])?$/i;

export const labelValue: Grammar = {
  wanted: 'up to 63 letters, digits, dots, hyphens and underscores, with a letter or digit at each end',
  fits: (text) => text === '' || labelWord.test(text),
};

export const labelName: Grammar = {
  wanted: 'a name such as rack or example.org/rack, of up to 63 characters after the slash',
  fits(text) {
    const [name = '', prefix, ...more] = text.split('/').reverse();
    return more.length === 0 && labelWord.test(name) && (prefix === undefined || isSubdomain(prefix));
  },
};

const reservedLabel = /^([^/]+\.)?(kubernetes|k8s)\.io\//;
const allowedLabels = [
  /^([^/]+\.)?(kubelet|node)\.kubernetes\.io\//,
  /^(topology|failure-domain\.beta)\.kubernetes\.io\/(zone|region)$/,
  /^(kubernetes\.io\/(hostname|arch|os)|beta\.kubernetes\.io\/(instance-type|arch|os))$/,
];

/** Whether a kubelet may give its own Node this label. */
export function isKubeletLabel(name: string): boolean {
  return !reservedLabel.test(name) || allowedLabels.some((pattern) => pattern.test(name));
}
