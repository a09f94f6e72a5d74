import type { ReactNode } from 'react';
import { formatAddress } from '../../net/address';
import { addressAtOffset, parseCidr } from '../../net/subnet';
import { type ClusterOptions, numberedHostname, offsets, rangeOptions } from '../../targets/cluster-options';
import { optionProblems } from '../../targets/option-problems';
import { targetChoiceOf } from './wizard-form';
import styles from './wizard.module.css';

interface Hosts {
  readonly label: string;
  readonly offset: number;
  readonly count: number;
  readonly name: (number: number) => string;
}

function span(count: number, nth: (number: number) => string): string {
  return count === 1 ? nth(1) : `${nth(1)} – ${nth(count)}`;
}

/** The hostnames and control addresses that the answers come to. */
export function HostPlan({ options }: { readonly options: ClusterOptions }): ReactNode {
  const [controlNetwork] = rangeOptions(options, 'controlNetwork');
  const network = parseCidr(options[controlNetwork]);
  const isUnclear = optionProblems(options).some(({ option }) =>
    ['compute', controlNetwork].includes(option),
  );
  if (!network || isUnclear) {
    return <p className={styles.quiet}>This needs a valid node count and control network.</p>;
  }
  const nodes = (label: string, role: 'control' | 'compute'): Hosts => ({
    label,
    offset: offsets[role],
    count: options[role],
    name: (number) => numberedHostname(role, number, options[role]),
  });
  const hasMaster = targetChoiceOf(options.target)?.hasMaster;
  const rows: Hosts[] = [
    { label: 'Salt master', offset: offsets.saltMaster, count: hasMaster ? 1 : 0, name: () => 'cfg01' },
    { label: 'API (VIP)', offset: offsets.vip, count: 1, name: () => (hasMaster ? 'ctl' : 'keepalived') },
    nodes('Control', 'control'),
    nodes('Compute', 'compute'),
  ];
  return (
    <dl className={styles.plan}>
      {rows
        .filter(({ count }) => count > 0)
        .map(({ label, offset, count, name }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{span(count, name)}</dd>
            <dd className={styles.quiet}>
              {span(count, (number) => formatAddress(addressAtOffset(network, offset + number - 1)))}
            </dd>
          </div>
        ))}
    </dl>
  );
}
