import { BellOff, ChevronRight } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { Finding } from '../../findings/finding';
import { useQuery } from '../../store/use-query';
import { Button } from '../controls/button';
import { Badge, ToneIcon } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { useVirtualRows } from '../controls/use-virtual-rows';
import { countOf, hostnameOf } from '../controls/words';
import styles from './problems.module.css';

/** Each is left out while it cannot be done. */
interface FindingActions {
  readonly onFix?: (finding: Finding) => void;
  readonly onSilence?: (finding: Finding) => void;
}

interface FindingRowProps extends FindingActions {
  readonly finding: Finding;
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}

const mostNodesShown = 24;

function Details({ finding, onSilence }: Pick<FindingRowProps, 'finding' | 'onSilence'>): ReactNode {
  const { rule, nodes, canSilence } = finding;
  const { data: explanations } = useQuery('ruleExplanations', undefined);
  return (
    <div className={styles.details}>
      <p>
        <code>{rule}</code> {explanations?.[rule]}
      </p>
      <div className={styles.nodes}>
        {nodes.length === 0 && 'No node includes this file.'}
        {nodes.slice(0, mostNodesShown).map((node) => (
          <Badge key={node} title={node}>
            {hostnameOf(node)}
          </Badge>
        ))}
        {nodes.length > mostNodesShown && `and ${(nodes.length - mostNodesShown).toLocaleString('en')} more`}
        {canSilence && (
          <Button
            size="small"
            variant="ghost"
            icon={BellOff}
            disabled={!onSilence}
            onClick={() => onSilence?.(finding)}
          >
            Silence on this line
          </Button>
        )}
      </div>
    </div>
  );
}

function FindingRow({ finding, isOpen, onToggle, onFix, onSilence }: FindingRowProps): ReactNode {
  const { severity, message, nodes, fixLabel } = finding;
  const [only, second] = nodes;
  return (
    <div className={styles.finding} data-open={isOpen}>
      <button type="button" className={styles.message} aria-expanded={isOpen} onClick={onToggle}>
        <ChevronRight aria-hidden className={styles.chevron} />
        <ToneIcon tone={severity} />
        <span>
          <span className="visually-hidden">{severity === 'error' ? 'Error: ' : 'Warning: '}</span>
          {message}
        </span>
      </button>
      <span className={styles.reach}>
        {second ? countOf(nodes.length, 'node') : only && hostnameOf(only)}
      </span>
      <span className={styles.place}>
        <PlaceLink place={finding} />
      </span>
      <span>
        {fixLabel && (
          <Button
            size="small"
            title={fixLabel}
            aria-label={`Fix: ${fixLabel}`}
            disabled={!onFix}
            onClick={() => onFix?.(finding)}
          >
            Fix…
          </Button>
        )}
      </span>
      {isOpen && <Details finding={finding} onSilence={onSilence} />}
    </div>
  );
}

export function FindingRows({
  findings,
  ...actions
}: FindingActions & { findings: readonly Finding[] }): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [openId, setOpenId] = useState<string>();
  const { rows, height } = useVirtualRows(scroller, findings, 37, {
    getItemKey: (index) => findings[index]?.id ?? index,
    overscan: 12,
  });
  return (
    <div ref={scroller} className={styles.scroller}>
      <ul className={styles.list} style={{ height }}>
        {rows.map(({ item, index, top, measured }) => (
          <li
            key={item.id}
            aria-posinset={index + 1}
            aria-setsize={findings.length}
            style={{ top }}
            {...measured}
          >
            <FindingRow
              finding={item}
              isOpen={item.id === openId}
              onToggle={() => setOpenId(item.id === openId ? undefined : item.id)}
              {...actions}
            />
          </li>
        ))}
      </ul>
    </div>
  );
}
