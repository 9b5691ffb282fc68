import type { MouseEvent, ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { request } from '../bridge';

function follow(event: MouseEvent<HTMLAnchorElement>): void {
  event.preventDefault();
  void request('app:open-link', event.currentTarget.href);
}

// Someone else wrote this text: its HTML is dropped, its images are not fetched, and only web links lead anywhere.
const COMPONENTS: Components = {
  img: ({ alt }) => alt && <span className="muted">[{alt}]</span>,
  a: ({ href = '', children }) =>
    /^https?:\/\//.test(href) ? (
      <a className="link" href={href} title={href} onClick={follow}>
        {children}
      </a>
    ) : (
      children
    ),
};

export default function Readme({ text }: { text: string }): ReactNode {
  return (
    <Markdown skipHtml remarkPlugins={[remarkGfm]} components={COMPONENTS}>
      {text}
    </Markdown>
  );
}
