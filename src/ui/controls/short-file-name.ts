import { clusterOfFile } from '../../project/class-names';
import { currentModel } from '../../store/model-store';

/**
 * `kubernetes/init.yml` for a file of the cluster that is shown, `edge/kubernetes/init.yml` for one of
 * another, and `system/docker/host.yml` for one of a layer.
 */
export function shortFileName(file: string): string {
  const shown = currentModel()?.cluster;
  const cluster = clusterOfFile(file) ?? shown;
  if (shown !== undefined && cluster !== shown) return file.slice('classes/cluster/'.length);
  return file.replace(/^classes\/(cluster\/[^/]+\/)?|^nodes\/(_generated\/)?/, '');
}
