import { Component, type ReactNode } from 'react';
import { closeProject } from '../state/session';
import { showPanel } from '../state/ui';
import { Empty } from '../ui/empty';

/** Catches a view that throws. A project's own files can be the cause, so there is a way out of the project too. */
export class Recovery extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error };
  }

  private readonly retry = (): void => {
    // The panel's tab is remembered, and may be the view that throws.
    showPanel('terminal');
    this.setState({ error: undefined });
  };

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <Empty title="This view could not be drawn" text={`${this.state.error.message} Your edits are saved.`}>
        <button className="button primary" onClick={this.retry}>
          Try again
        </button>
        <button className="button" onClick={() => closeProject().then(this.retry)}>
          Close the project
        </button>
      </Empty>
    );
  }
}
