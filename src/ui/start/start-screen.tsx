import { FileArchive, FolderOpen, Plus, ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import { version } from '../../../package.json';
import { Button } from '../controls/button';
import { Logo } from '../controls/logo';
import { ThemeButton } from '../controls/theme-button';
import { useModelPickers } from '../open/pickers';
import { navigate } from '../route/route';
import { Illustration } from './illustration';
import { RecentModels } from './recent-models';
import styles from './start-screen.module.css';

export function StartScreen(): ReactNode {
  const { inputs, pickZip, pickFolder } = useModelPickers();
  return (
    <div className={styles.page}>
      <header className={styles.bar}>
        <Logo size={26} />
        <span>Cluster Model Editor</span>
        <ThemeButton />
      </header>
      <main className={styles.main}>
        <div className={styles.hero}>
          <div>
            <h1 className={styles.headline}>See every node’s files before you deploy</h1>
            <p className={styles.lead}>
              Describe a Kubernetes cluster for kubeadm, or open a model that Salt deploys. Edit in forms or
              in YAML, and watch each node’s pillar and files follow.
            </p>
            <div className={styles.actions}>
              <Button variant="primary" size="large" icon={Plus} onClick={() => navigate({ page: 'new' })}>
                New cluster
              </Button>
              <Button size="large" icon={FileArchive} onClick={pickZip}>
                Open a zip
              </Button>
              <Button size="large" icon={FolderOpen} onClick={pickFolder}>
                Open a folder
              </Button>
              {inputs}
            </div>
            <p className={styles.hint}>Or drop a model, a repository or one cluster’s folder on this page.</p>
          </div>
          <Illustration />
        </div>
        <RecentModels />
      </main>
      <footer className={styles.footer}>
        <ShieldCheck aria-hidden />
        <span>Your models stay in this browser. Nothing is uploaded.</span>
        <span>Version {version}</span>
        <a href="licenses.txt" target="_blank" rel="noreferrer">
          Licences
        </a>
      </footer>
    </div>
  );
}
