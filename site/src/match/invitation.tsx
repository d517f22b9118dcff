import "./invitation.lazy.css";
import { useRef, useState } from "preact/hooks";

export function Invitation({ link, label = "Invite friends with this link" }: { link: string; label?: string }) {
  const inputRef = useRef<HTMLInputElement>(null);
  const [copiedLink, setCopiedLink] = useState("");
  async function copyLink() {
    inputRef.current?.select();
    // `navigator.clipboard` is undefined over plain HTTP, as on a home network.
    await (navigator.clipboard?.writeText(link).catch(() => {}) ?? document.execCommand("copy"));
    setCopiedLink(link);
  }
  return (
    <div class="invitation">
      <label class="field">
        <span>{label}</span>
        <input ref={inputRef} readOnly value={link} onFocus={({ currentTarget }) => currentTarget.select()} />
      </label>
      <button type="button" class="primary" aria-live="polite" onClick={copyLink}>
        {copiedLink === link ? "Copied" : "Copy"}
      </button>
      {"share" in navigator && (
        <button type="button" onClick={() => navigator.share({ url: link }).catch(() => {})}>
          Share
        </button>
      )}
    </div>
  );
}
