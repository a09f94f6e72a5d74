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

export const label: Grammar = {
  wanted: 'key=value in letters, digits, dots and hyphens, such as disk=ssd',
  fits(text) {
    const [, name = '', value = ''] = /^([^=]*)(?:=(.*))?$/s.exec(text) ?? [];
    return labelName.fits(name) && labelValue.fits(value);
  },
};

export const taintEffects = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

export interface Taint {
  readonly key: string;
  /** Undefined where it has no `=`. */
  readonly value: string | undefined;
  readonly effect: string;
}

/** The parts of a text that ends in a colon and an effect. */
export function splitTaint(text: string): Taint | undefined {
  const [, key = '', value, effect = ''] = /^([^=]*?)(?:=(.*))?:([^:]*)$/s.exec(text) ?? [];
  return taintEffects.includes(effect) ? { key, value, effect } : undefined;
}

export const taint: Grammar = {
  wanted: 'key=value, a colon, and NoSchedule, PreferNoSchedule or NoExecute',
  fits: (text) => splitTaint(text) !== undefined && label.fits(text.slice(0, text.lastIndexOf(':'))),
};
