import { BellOff, ChevronRight } from 'lucide-react';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import type { Finding, Severity } from '../../findings/finding';
import { type FindingGroup, groupFindings } from '../../findings/group-findings';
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

interface Disclosure {
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}

interface FindingRowProps extends FindingActions, Disclosure {
  readonly finding: Finding;
  /** Under the row of its cause, what tells it from the other places. */
  readonly label?: string;
}

interface GroupRowProps extends Disclosure {
  readonly group: FindingGroup;
}

interface MessageProps extends Disclosure {
  readonly severity?: Severity;
  readonly children: ReactNode;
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

function Message({ severity, isOpen, onToggle, children }: MessageProps): ReactNode {
  return (
    <button type="button" className={styles.message} aria-expanded={isOpen} onClick={onToggle}>
      <ChevronRight aria-hidden className={styles.chevron} />
      {severity && <ToneIcon tone={severity} />}
      <span>
        {severity && (
          <span className="visually-hidden">{severity === 'error' ? 'Error: ' : 'Warning: '}</span>
        )}
        {children}
      </span>
    </button>
  );
}

function FindingRow({ finding, label, isOpen, onToggle, onFix, onSilence }: FindingRowProps): ReactNode {
  const { severity, message, nodes, fixLabel } = finding;
  const [only, second] = nodes;
  const isPlace = label !== undefined;
  return (
    <div className={styles.finding} data-open={isOpen} data-place={isPlace}>
      <Message severity={isPlace ? undefined : severity} isOpen={isOpen} onToggle={onToggle}>
        {isPlace && !isOpen ? label : message}
      </Message>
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

function GroupRow({ group, isOpen, onToggle }: GroupRowProps): ReactNode {
  const { places } = group;
  const { severity, message } = places[0].finding;
  const files = new Set(places.map(({ finding }) => finding.file));
  return (
    <div className={styles.finding}>
      <Message severity={severity} isOpen={isOpen} onToggle={onToggle}>
        {message} <Badge>and {(places.length - 1).toLocaleString('en')} more like it</Badge>
      </Message>
      <span />
      <span className={styles.place}>
        {countOf(places.length, 'place')} in {countOf(files.size, 'file')}
      </span>
    </div>
  );
}

interface FindingRowsProps extends FindingActions {
  readonly findings: readonly Finding[];
  /** The places of warnings show at once, as those of errors always do. */
  readonly isUnfolded: boolean;
}

type Row =
  { id: string; group: FindingGroup; isOpen: boolean } | { id: string; finding: Finding; label?: string };

export function FindingRows({ findings, isUnfolded, ...actions }: FindingRowsProps): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [openId, setOpenId] = useState<string>();
  const [chosen, setChosen] = useState<ReadonlyMap<string, boolean>>(new Map());
  const groups = useMemo(() => groupFindings(findings), [findings]);
  const items = useMemo(
    () =>
      groups.flatMap((group): Row[] => {
        const [{ finding: first }, second] = group.places;
        if (!second) return [{ id: first.id, finding: first }];
        const isOpen = chosen.get(group.id) ?? (isUnfolded || first.severity === 'error');
        const places = (isOpen ? group.places : []).map(({ finding, words }) => ({
          id: finding.id,
          finding,
          label: words.join(' … ') || finding.file,
        }));
        return [{ id: group.id, group, isOpen }, ...places];
      }),
    [groups, chosen, isUnfolded],
  );
  const { rows, height } = useVirtualRows(scroller, items, 37, {
    getItemKey: (index) => items[index]?.id ?? index,
    overscan: 12,
  });
  return (
    <div ref={scroller} className={styles.scroller}>
      <ul className={styles.list} style={{ height }}>
        {rows.map(({ item, index, top, measured }) => (
          <li
            key={item.id}
            aria-posinset={index + 1}
            aria-setsize={items.length}
            style={{ top }}
            {...measured}
          >
            {'group' in item ? (
              <GroupRow {...item} onToggle={() => setChosen(new Map(chosen).set(item.id, !item.isOpen))} />
            ) : (
              <FindingRow
                finding={item.finding}
                label={item.label}
                isOpen={item.id === openId}
                onToggle={() => setOpenId(item.id === openId ? undefined : item.id)}
                {...actions}
              />
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
