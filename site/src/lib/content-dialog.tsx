import { type ComponentChildren, render } from "preact";
import { createElement } from "./dom";

/** Opens a modal dialog with a heading and a Close button. Its content is unmounted when it closes. */
export function openContentDialog(title: string, renderContent: (close: () => void) => ComponentChildren) {
  const dialog = createElement("dialog", { ariaLabel: title });
  const close = () => dialog.close();
  dialog.onclose = () => {
    render(null, dialog);
    dialog.remove();
  };
  render(
    <div class="stack">
      <div class="row spread">
        <h2>{title}</h2>
        <button type="button" class="small" onClick={close}>
          Close
        </button>
      </div>
      {renderContent(close)}
    </div>,
    dialog,
  );
  document.body.append(dialog);
  dialog.showModal();
}
