import { listed, shown } from '../../findings/wording';
import { labelName, labelValue, splitTaint, taintEffects } from '../../grammar/labels';

/** Why no Node can have this label or taint, as a sentence. */
export function markProblem(noun: 'label' | 'taint', name: string, value: string): string | undefined {
  if (!labelName.fits(name)) return `The ${noun} ${shown(name)} must have ${labelName.wanted}.`;
  if (!labelValue.fits(value))
    return `The value of the ${noun} ${name} must be ${labelValue.wanted}, not ${shown(value)}.`;
  return undefined;
}

/** Why a text is no taint such as `gpu=yes:NoSchedule`, as a sentence. */
export function taintProblem(text: string): string | undefined {
  const taint = splitTaint(text);
  if (taint) return markProblem('taint', taint.key, taint.value ?? '');
  return `The taint ${shown(text)} must end in a colon and ${listed(taintEffects, 'or')}.`;
}
