import { useLayoutEffect } from "preact/hooks";

/**
 * Moves keyboard focus to the top of the panel when `selection` changes from within it. The selection's orders are
 * inserted above the control that made the selection, where Tab would otherwise skip them.
 */
export function useSelectionFocus(selection: string | null | undefined) {
  useLayoutEffect(() => {
    const panel = document.querySelector<HTMLElement>(".panel");
    const active = document.activeElement;
    if (!selection || !panel || !(active === document.body || panel.contains(active))) return;
    const focusTop = () => (panel.querySelector<HTMLElement>("h2[tabindex]") ?? panel).focus({ preventScroll: true });
    if (!(active instanceof HTMLSelectElement)) return focusTop();

    // Each arrow key changes a <select>'s value, so it keeps the focus until Tab is pressed.
    function redirectTab(event: KeyboardEvent) {
      if (event.key !== "Tab" || event.shiftKey) return;
      event.preventDefault();
      removeListener();
      focusTop();
    }
    const removeListener = () => active.removeEventListener("keydown", redirectTab);
    active.addEventListener("keydown", redirectTab);
    return removeListener;
  }, [selection]);
}
