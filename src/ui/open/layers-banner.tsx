import { X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useModelStore } from '../../store/model-store';
import { useQuery } from '../../store/use-query';
import { Button, IconButton } from '../controls/button';
import { Notice } from '../controls/notice';
import { countOf } from '../controls/words';
import { takesLayers } from './opener';
import { addLayers } from './opening';
import { usePickers } from './use-pickers';

/** Says once that classes/system or classes/service is missing, and takes them. */
export function LayersBanner(): ReactNode {
  const { layers = [], formulas = [] } = useQuery('wantedLayers', undefined).data ?? {};
  const disabled = useModelStore((state) => state.readOnly);
  const [isDismissed, setDismissed] = useState(false);
  const { inputs, pickZip, pickFolder } = usePickers(addLayers);
  if (layers.length + formulas.length === 0 || isDismissed) return null;

  const actions = (
    <>
      <Button size="small" disabled={disabled} onClick={pickZip}>
        Add from a zip
      </Button>
      <Button size="small" disabled={disabled} onClick={pickFolder}>
        Add from a folder
      </Button>
      <IconButton size="small" icon={X} label="Hide this notice" onClick={() => setDismissed(true)} />
      {inputs}
    </>
  );
  return (
    <div {...takesLayers}>
      <Notice banner actions={actions}>
        {layers.length > 0 ? (
          <>
            <strong>This model has no {layers.map((layer) => `classes/${layer}`).join(' or ')}.</strong> Our
            bundled classes stand in, so what rests on them is approximate. They stay out of the download.
          </>
        ) : (
          <>
            <strong>This cluster still lacks {countOf(formulas.length, 'formula')}:</strong>{' '}
            {formulas.join(', ')}. Its pillars are approximate.
          </>
        )}
      </Notice>
    </div>
  );
}
