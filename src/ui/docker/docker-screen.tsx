import type { ReactNode } from 'react';
import { ScopedScreen } from '../forms/scoped-screen';

export default function DockerScreen(): ReactNode {
  return (
    <ScopedScreen
      form="docker"
      title="Docker"
      description="The package, and what goes into /etc/docker/daemon.json."
    />
  );
}
