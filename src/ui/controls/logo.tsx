import type { ReactNode } from 'react';

export function Logo({ size = 24 }: { readonly size?: number }): ReactNode {
  return <img src="icon.svg" alt="" width={size} height={size} />;
}
