import { useEffect, useLayoutEffect, useRef } from "preact/hooks";

const AUTO_SCROLL_THRESHOLD_PX = 40;

/** Scrolls to the newest message unless the user has scrolled up. Keeps the position when older ones are prepended. */
export function useAutoScroll(firstNumber: number | undefined) {
  const logRef = useRef<HTMLDivElement>(null);
  const distanceFromEnd = useRef(0);
  const renderedFirstNumber = useRef(firstNumber);

  function restoreScroll(keepDistance = false) {
    const container = logRef.current;
    if (!container?.clientHeight) return;
    if (distanceFromEnd.current < AUTO_SCROLL_THRESHOLD_PX) container.scrollTop = container.scrollHeight;
    else if (keepDistance)
      container.scrollTop = container.scrollHeight - container.clientHeight - distanceFromEnd.current;
    measureScroll();
  }

  function measureScroll() {
    const container = logRef.current;
    if (container?.clientHeight)
      distanceFromEnd.current = container.scrollHeight - container.clientHeight - container.scrollTop;
  }

  useLayoutEffect(() => {
    restoreScroll(renderedFirstNumber.current !== firstNumber);
    renderedFirstNumber.current = firstNumber;
  });

  useEffect(() => {
    // The size changes when the tab is shown or a phone's keyboard opens.
    const observer = new ResizeObserver(() => restoreScroll());
    if (logRef.current) observer.observe(logRef.current);
    return () => observer.disconnect();
  }, []);

  return {
    logRef,
    measureScroll,
    scrollToEnd() {
      distanceFromEnd.current = 0;
    },
  };
}
