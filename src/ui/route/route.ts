import { create } from 'zustand';
import type { Place } from '../../reclass/files';
import { flushDrafts } from '../../store/drafts';
import { showPreview } from './panes';
import { formatRoute, formatScope, type PageRoute, parseRoute } from './route-url';
import { sections } from './sections';

export const useRoute = create<PageRoute>(() => parseRoute(location.hash));

/** Grows with each navigation, so that following the same link twice reveals its target again. */
export const useVisit = create<number>(() => 0);

function followUrl(): void {
  const before = useRoute.getState();
  const route = parseRoute(location.hash);
  const isSameScope = before.scope && route.scope && formatScope(before.scope) === formatScope(route.scope);
  void flushDrafts();
  useRoute.setState(isSameScope ? { ...route, scope: before.scope } : route, true);
  useVisit.setState((visit) => visit + 1, true);
}

addEventListener('popstate', followUrl);

/** A node that the preview shows only because its row had the focus, and the section of that table. */
let glanced: Pick<PageRoute, 'node' | 'section'> | undefined;

export function glanceAt(node: string): void {
  glanced = { node, section: useRoute.getState().section };
  navigate({ node }, { replace: true });
}

/** A node that the user did not pick gives way on a form that starts with one role, and on the other role's table. */
function nodeKeptFor(section: PageRoute['section'], node: string | undefined): string | undefined {
  const isOtherTable = (section === 'control' || section === 'compute') && section !== glanced?.section;
  return node === glanced?.node && (sections[section].scope || isOtherTable) ? undefined : node;
}

/** Another section keeps the chosen node and forgets the rest; another page or model forgets all. */
export function hrefOf(patch: Partial<PageRoute>): string {
  const current = useRoute.getState();
  const { page = current.page, modelId = current.modelId, section = current.section } = patch;
  if (page !== current.page || modelId !== current.modelId) {
    return formatRoute({ page, modelId, section: 'overview', ...patch });
  }
  // The form of a rack or a group previews a node of its own.
  const isForSome = patch.scope?.kind === 'rack' || patch.scope?.kind === 'group';
  const node = isForSome ? undefined : nodeKeptFor(section, current.node);
  const kept = section === current.section ? current : { node };
  return formatRoute({ ...kept, ...patch, page, modelId, section });
}

export function navigate(patch: Partial<PageRoute>, { replace = false } = {}): void {
  if (!replace && patch.node !== undefined) glanced = undefined;
  const href = hrefOf(patch);
  if (replace || href === location.hash) history.replaceState(null, '', href);
  else history.pushState(null, '', href);
  followUrl();
}

/** Shows a file at a line: beside the form where there is one, and otherwise on the Files screen. */
export function openPlace({ file, line }: Place): void {
  if (!sections[useRoute.getState().section].role) {
    navigate({ section: 'files', file, line });
  } else {
    showPreview(true);
    navigate({ view: 'file', file, line });
  }
}
