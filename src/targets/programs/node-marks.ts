import { listed, shown } from '../../findings/wording';
import { labelName, labelValue } from '../../grammar/labels';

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
