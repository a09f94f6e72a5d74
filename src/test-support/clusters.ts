import { engines } from '../engines/all-engines';
import { createCluster } from '../targets/create-cluster';

export const saltCluster = (options = {}, reserved?) =>
  createCluster({ target: 'salt', ...options }, reserved);
export const kubeadmCluster = (options = {}) => createCluster({ target: 'kubeadm', ...options });
export const saltEngines = engines.filter(({ targets }) => targets.includes('salt')).map(({ id }) => id);
