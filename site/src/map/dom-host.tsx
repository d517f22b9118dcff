/** Displays a server-rendered element that Preact must not manage. */
export const DomHost = ({ element }: { element: HTMLElement }) => (
  <div
    ref={(container) => void (container && element.parentNode !== container && container.replaceChildren(element))}
  />
);
