import { Draft } from '../edit/draft';
import { Refusal } from '../edit/outcome';
import { placeOf } from '../edit/sources';
import { formatCidr, prefixFor, sizeOf, type Subnet } from '../net/subnet';
import { Project } from '../project/project';
import type { ResolvedNode } from '../reclass/resolved-node';
import { runsKubelet } from '../spec/cluster-node';
import { type Engine, podAddressesNeeded } from '../spec/engine';

export interface EngineChoice {
  readonly engine: string;
  /** By default the old engine's. */
  readonly podRange?: string;
}

export function kubeletCount({ nodes }: Project): number {
  return nodes.filter(runsKubelet).length;
}

export function noteSmallPodRange(draft: Draft, engine: Engine, pods: Subnet): void {
  const count = kubeletCount(draft.project);
  const needed = podAddressesNeeded(count, engine);
  if (sizeOf(pods) < needed)
    draft.note(
      `${formatCidr(pods)} is too small for ${engine.label} on ${count} nodes. Widen it to a /${prefixFor(needed)}.`,
    );
}

/** The old engine's keys cannot be found in a file that does not parse. */
export function refuseSyntaxError({ faults }: ResolvedNode): void {
  const broken = faults.find(({ kind }) => kind === 'syntax');
  if (broken) throw new Refusal(`Mend this syntax error first: ${broken.message}`, placeOf(broken));
}
