import type { RuleProblem } from '../../../findings/rule';
import { dig, isMapping, type Value } from '../../../yaml/value';
import { dockerdRefusals, dockerEffect } from '../../programs/dockerd/dockerd-refusals';
import { refusalProblem, refusalUnder } from '../../programs/refusal';
import { versionsOf } from '../../programs/tables';
import { Reading } from './reading';
import { daemonOptions, usesDocker } from './runtime';
import { valueOfTree } from './tree';

const givenPath = ['kubeadm', 'runtime', 'docker'];
const versions = [2010, Math.max(...versionsOf('dockerd'))] as const;

/** What dockerd would refuse in the keys that the model adds to our own. */
export function kubeadmDockerProblems(pillar: Value): RuleProblem[] {
  const reading = new Reading(pillar);
  const given = dig(pillar, ...givenPath);
  const options = isMapping(given) && usesDocker(reading) ? valueOfTree(daemonOptions(reading)) : undefined;
  return [...(isMapping(options) ? dockerdRefusals(options, versions) : [])].flatMap((refusal) => {
    const path = [refusal.path, ...(refusal.related ?? [])].find((each) => dig(given, ...each) !== undefined);
    return path
      ? refusalProblem(
          refusalUnder(givenPath, { ...refusal, path, related: undefined }),
          pillar,
          dockerEffect,
        )
      : [];
  });
}
