import { CornerDownRight, FileCode2, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './illustration.module.css';

/** A value's way from the model to a file on a node. */
export function Illustration(): ReactNode {
  return (
    <div className={styles.figure} aria-hidden>
      <div className={styles.file}>
        <p>
          <FileCode2 /> kubernetes/compute.yml
        </p>
        <pre>
          <b>{'parameters:\n  kubeadm:\n    kubelet:\n'}</b>
          <mark>
            <b>{'      maxPods: '}</b>
            <i>{'${_param:pods_per_node}'}</i>
          </mark>
        </pre>
      </div>
      <CornerDownRight className={styles.arrow} />
      <div className={styles.file}>
        <p>
          <Server /> /var/lib/kubelet/config.yaml <span>cmp01</span>
        </p>
        <pre>
          {'kind: KubeletConfiguration\n'}
          <mark>
            maxPods: <i>250</i>
          </mark>
          {'rotateCertificates: true\nserverTLSBootstrap: true'}
        </pre>
      </div>
    </div>
  );
}
