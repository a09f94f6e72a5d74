import { CircleAlert } from 'lucide-react';
import { Component, type ReactNode, Suspense } from 'react';
import { messageOf } from '../../store/message-of';
import { Button } from './button';
import { EmptyState, Loading } from './states';

interface PanelBoundaryProps {
  /** Such as "The preview". */
  readonly name: string;
  readonly children: ReactNode;
}

/** Keeps a panel's loading, and its failure, from the rest of the page. */
export class PanelBoundary extends Component<PanelBoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown): { failure: string } {
    return { failure: messageOf(error) };
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure === undefined) return <Suspense fallback={<Loading />}>{this.props.children}</Suspense>;
    const actions = (
      <>
        <Button onClick={() => this.setState({ failure: undefined })}>Try again</Button>
        <Button onClick={() => location.reload()}>Reload the page</Button>
      </>
    );
    return (
      <EmptyState icon={CircleAlert} title={`${this.props.name} could not be shown`} actions={actions}>
        <p role="alert">{failure}</p>
        <p>Your model is unharmed.</p>
      </EmptyState>
    );
  }
}
