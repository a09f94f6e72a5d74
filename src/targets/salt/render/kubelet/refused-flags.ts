import { shown } from '../../../../findings/wording';
import { itemsOf, splitPair } from '../../../../grammar/flag-values';
import { type Flag, type FlagRefusal, flagRefusals, refusalOf } from '../../../programs/flag-refusals';
import { kubeletFlagRefusals } from '../../../programs/kubelet-flag-refusals';

/** What keeps a program of Kubernetes 1.`minor` from starting with these DAEMON_ARGS. */
export function refusedFlags<F extends Flag>(
  program: 'kubelet' | 'kube-apiserver',
  flags: readonly F[],
  minor: number,
): FlagRefusal<F>[] {
  const split = flags.filter(({ value = '' }) => /\s/.test(value));
  const refusals =
    program === 'kubelet' ? kubeletFlagRefusals(flags, minor) : [...flagRefusals(program, flags, minor)];
  return [
    ...split.map((flag) =>
      refusalOf(flag, { message: `The value ${shown(flag.value)} of ${flag.name} is split at its spaces.` }),
    ),
    ...refusals.filter(({ flag, isAboutKey }) => isAboutKey === true || !split.includes(flag)),
  ];
}

/** The flag without its refused labels or gates, unless nothing of it is left. */
export function withoutRefused<F extends Flag>(flag: F, refusals: readonly FlagRefusal<F>[]): F | undefined {
  const refused = refusals.filter((each) => each.flag === flag).map(({ item }) => item);
  if (refused.length === 0) return flag;
  const kept = itemsOf(flag.value ?? '').filter((item) => !refused.includes(splitPair(item)[0]));
  return refused.includes(undefined) || kept.length === 0 ? undefined : { ...flag, value: kept.join() };
}
