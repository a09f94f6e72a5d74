import { describe, expect, it } from 'vitest';
import { keyAt } from '../../../spec/describe-key';
import { kubeletFacts } from '../../programs/kubelet-facts';
import { rowsAt } from '../../programs/tables';
import { clusterFacts } from './cluster-facts';
import { proxyFacts } from './proxy-facts';
import { upstreamClusterKey, upstreamKubeletKey, upstreamProxyKey } from './upstream-keys';

describe('the keys of upstream’s fields', () => {
  it('give a field its type, limits and default', () => {
    expect(keyAt(upstreamKubeletKey, ['imageGCHighThresholdPercent'])).toMatchObject({
      type: 'integer',
      range: [0, 100],
      default: 85,
    });
    expect(keyAt(upstreamKubeletKey, ['registerWithTaints', 0, 'effect'])?.choices).toContain('NoExecute');
    expect(keyAt(upstreamProxyKey, ['ipvs', 'tcpTimeout'])?.type).toBe('duration');
  });

  it('offer the names of signals, gates and flags', () => {
    expect(keyAt(upstreamKubeletKey, ['evictionHard'])?.children).toHaveProperty(['memory.available']);
    expect(keyAt(upstreamKubeletKey, ['featureGates'])?.children).toHaveProperty('NodeSwap');
    expect(keyAt(upstreamClusterKey, ['apiServer', 'extraArgs'])).toMatchObject({
      type: 'mapping',
      children: { 'audit-log-maxage': { help: 'A whole number.' } },
    });
  });

  it('say which versions have a name', () => {
    expect(keyAt(upstreamKubeletKey, ['memoryReservationPolicy'])?.help).toContain('Since 1.36.');
    expect(keyAt(upstreamKubeletKey, ['featureGates', 'ComponentSLIs'])?.help).toContain('Gone in 1.35.');
  });

  it.each([kubeletFacts, clusterFacts, proxyFacts])(
    'describe only fields that $table has',
    ({ table, facts }) => {
      expect(Object.keys(facts).filter((row) => !rowsAt(table).has(row))).toEqual([]);
    },
  );
});
