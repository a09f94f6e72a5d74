import type { ReactNode } from 'react';
import { type ClusterNode, isInScope } from '../../spec/cluster-node';
import type { ScreenText } from '../../targets/presentation';
import type { NodeView } from '../../views/preview/node-view';
import { Button } from '../controls/button';
import { Notice, type Tone } from '../controls/notice';
import { PlaceLink } from '../controls/place-link';
import { countOf } from '../controls/words';
import { usePresentation } from '../route/presented';
import { navigate, useRoute } from '../route/route';
import { sections } from '../route/sections';
import styles from '../controls/pane.module.css';

const mostListed = 20;

interface ListNoticeProps {
  readonly tone: Tone;
  readonly title: string;
  readonly items: readonly ReactNode[];
}

function ListNotice({ tone, title, items }: ListNoticeProps): ReactNode {
  if (items.length === 0) return null;
  return (
    <Notice banner tone={tone}>
      <strong>{title}</strong>{' '}
      {items.length === 1 ? (
        items[0]
      ) : (
        <ul>
          {items.slice(0, mostListed).map((item, index) => (
            <li key={index}>{item}</li>
          ))}
          {items.length > mostListed && <li>And {items.length - mostListed} more.</li>}
        </ul>
      )}
    </Notice>
  );
}

interface ViewNoticesProps {
  readonly view: NodeView;
  readonly isStale: boolean;
  /** The view that it is compared with. What has been said of that one is not said again. */
  readonly beside?: NodeView;
}

/** Each way in which a view falls short of what would be deployed. */
export function ViewNotices({ view, isStale, beside }: ViewNoticesProps): ReactNode {
  const { node, content, faults } = view;
  const { writer, template } = usePresentation();
  const standIns = beside ? [] : view.standIns;
  const unsaid = (kind: 'incomplete' | 'refused'): string[] =>
    content?.[kind]?.filter((item) => !beside?.content?.[kind]?.includes(item)) ?? [];
  const faultItems = faults.map((fault) => (
    <>
      {fault.message} <PlaceLink place={fault} />
    </>
  ));
  const refused = unsaid('refused');
  const errors = content?.errors.map(({ message }) => message) ?? [];
  // The real layers may well define what the stand-in leaves out.
  const isUnsure = view.standIns.length > 0;
  const refusal =
    isUnsure && faults.every(({ kind }) => kind === 'missing-reference')
      ? { tone: 'warning' as const, title: 'Unresolved, unless the missing classes define it.' }
      : { tone: 'error' as const, title: `reclass refuses ${node.hostname}.` };
  const failure =
    isUnsure && content?.text === undefined
      ? { tone: 'warning' as const, title: 'This file needs keys that the missing classes may set.' }
      : {
          tone: 'error' as const,
          title:
            content?.text === undefined
              ? `${writer} cannot render this file on ${node.hostname}.`
              : `This file would be broken on ${node.hostname}.`,
        };
  const notices = [
    isStale
      ? { tone: 'warning' as const, title: 'Stale: this is from before a syntax error.', items: faultItems }
      : { ...refusal, items: faultItems },
    { ...failure, items: errors },
    { tone: 'warning' as const, title: 'Incomplete.', items: unsaid('incomplete') },
    {
      tone: 'info' as const,
      title: 'Approximate.',
      items:
        standIns.length > 0 ? [`Bundled classes stand in for the ${standIns.join(' and ')} classes.`] : [],
    },
    {
      tone: 'warning' as const,
      title: `${countOf(refused.length, 'flag')} of the ${template} left out.`,
      items: refused,
    },
  ].filter(({ items }) => items.length > 0);
  if (notices.length === 0) return null;
  return (
    <div className={styles.notices} role="group" aria-label={`Notes on ${node.hostname}`} tabIndex={0}>
      {notices.map((notice) => (
        <ListNotice key={notice.title} {...notice} />
      ))}
    </div>
  );
}

/** Says why a node that the user picked does not follow the form. */
export function ScopeNotice({ node }: { readonly node: ClusterNode }): ReactNode {
  const route = useRoute();
  const screens: Partial<Record<string, ScreenText>> = usePresentation().screens;
  const usual = screens[route.section]?.scope ?? sections[route.section].scope;
  // A link to a field brings the form to its node.
  const scope = route.scope ?? (route.field ? undefined : usual);
  if (route.node !== node.name || !scope || isInScope(node, scope)) return null;
  const action = (
    <Button size="small" onClick={() => navigate({ node: undefined })}>
      Show one that is
    </Button>
  );
  return (
    <div className={styles.notices}>
      <Notice banner actions={action}>
        {node.hostname} is not among the nodes that the form edits.
      </Notice>
    </div>
  );
}
