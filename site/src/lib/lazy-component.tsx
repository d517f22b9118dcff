import { type ComponentType, h } from "preact";
import { useEffect, useState } from "preact/hooks";
import { IMPORT_ERROR_MESSAGE, waitUntilOnline } from "./http";

/** Returns a component whose code is fetched on first render. */
export function lazyComponent<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  return (props: Props) => {
    const [failed, setFailed] = useState<boolean>();
    useEffect(() => {
      waitUntilOnline()
        .then(load)
        .then(
          (component) => {
            Loaded = component;
            setFailed(false);
          },
          () => setFailed(true),
        );
    }, []);
    if (Loaded) return h(Loaded, props);
    const loadingText = navigator.onLine ? "Loading…" : "Waiting for the connection…";
    return <p class="muted waiting-note">{failed ? IMPORT_ERROR_MESSAGE : loadingText}</p>;
  };
}

/**
 * Returns a component for content that the first order does not need. Its code is fetched as soon as the page's script
 * has run, and it renders nothing until then.
 */
export function deferredComponent<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  let Loaded: ComponentType<Props> | undefined;
  const loadComponent = () =>
    waitUntilOnline()
      .then(load)
      .then((component) => (Loaded = component))
      .catch(() => {});
  setTimeout(loadComponent);
  return (props: Props) => {
    const [, setIsSettled] = useState(false);
    const wasLoaded = !!Loaded;
    useEffect(() => void (wasLoaded || loadComponent().then(() => setIsSettled(true))), []);
    return Loaded ? h(Loaded, props) : null;
  };
}
