export const OpenAnchor = ({ href }: { href: string }) => (
  <a className="link font-medium whitespace-nowrap" href={href} target="_blank" rel="noopener">
    Open in Tokenbill
  </a>
);
