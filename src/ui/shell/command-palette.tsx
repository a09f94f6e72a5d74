import { Command } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog } from 'radix-ui';
import { type ReactNode, useMemo, useRef, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { matchingEntries } from '../controls/picker';
import { usePresentation } from '../route/presented';
import { actionEntries, fileEntry, nodeEntry, type PaletteEntry, sectionEntry } from './palette-entries';
import dialogStyles from '../controls/dialog.module.css';
import styles from './command-palette.module.css';

const mostOfAKind = 20;

const valueOf = (heading: string, entry?: PaletteEntry): string => `${heading} ${entry?.label}`;

export default function CommandPalette({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [search, setSearch] = useState('');
  const [opener] = useState(() => document.activeElement);
  const presentation = usePresentation();
  const hasRun = useRef(false);
  const model = useModelStore((state) => state.workspace?.model);
  const { data: nodes } = useQuery('nodeList', undefined, { urgent: true });
  const [selection, setSelection] = useState({ value: '', nodes });
  const kinds = useMemo(
    () => ({
      Sections: presentation.shown.map((section) => sectionEntry(section, presentation)),
      Nodes: nodes?.map((node) => nodeEntry(node, presentation)) ?? [],
      Files: [...(model?.files.keys() ?? []), ...(model?.layers.keys() ?? [])].sort().map(fileEntry),
      Actions: actionEntries,
    }),
    [model, nodes, presentation],
  );
  const groups = Object.entries(kinds)
    .map(([heading, entries]) => ({
      heading,
      entries: matchingEntries(entries, search).slice(0, mostOfAKind),
    }))
    .filter(({ entries }) => entries.length > 0);

  // The nodes may arrive after the typing, and are then a better match than what was selected.
  const [first] = groups;
  const selected =
    selection.nodes === nodes ? selection.value : first && valueOf(first.heading, first.entries[0]);

  function choose(entry: PaletteEntry): void {
    hasRun.current = true;
    onClose();
    entry.run();
  }

  function returnFocus(): void {
    const target = hasRun.current ? document.getElementById('screen') : opener;
    if (target instanceof HTMLElement) target.focus();
  }

  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className={dialogStyles.overlay} />
        <Dialog.Content
          className={`${dialogStyles.dialog} ${dialogStyles.medium}`}
          aria-describedby={undefined}
          onCloseAutoFocus={returnFocus}
        >
          <Dialog.Title className="visually-hidden">Go to</Dialog.Title>
          <Command
            className={styles.palette}
            label="Section, node, file or action"
            value={selected}
            onValueChange={(value) => setSelection({ value, nodes })}
            shouldFilter={false}
            vimBindings={false}
            loop
          >
            <div className={styles.search}>
              <Search aria-hidden />
              <Command.Input
                placeholder="Section, node, file or action"
                value={search}
                onValueChange={setSearch}
              />
            </div>
            {groups.length === 0 && (
              <p className={styles.nothing} role="status">
                Nothing matches “{search}”.
              </p>
            )}
            <Command.List label="Results">
              {groups.map(({ heading, entries }) => (
                <Command.Group key={heading} heading={heading}>
                  {entries.map((entry) => (
                    <Command.Item
                      key={entry.label}
                      value={valueOf(heading, entry)}
                      onSelect={() => choose(entry)}
                    >
                      <entry.icon aria-hidden />
                      <span className={styles.label}>{entry.label}</span>
                      {entry.detail && <span className={styles.detail}>{entry.detail}</span>}
                    </Command.Item>
                  ))}
                </Command.Group>
              ))}
            </Command.List>
          </Command>
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  );
}
