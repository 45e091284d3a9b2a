import { useEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";

/** @import { ReactNode, TextareaHTMLAttributes } from "react" */

/** @typedef {"post" | "reply" | "quote"} Purpose */
/** @typedef {{id: number, media: boolean}} Part */

export const options = {
  answering: "someone", // whose post a reply is to
  card: "",
  client: "",
  theme: "light",
  handle: "",
  language: "en",
  posts: "4",
  ...Object.fromEntries(new URLSearchParams(location.search)),
};

/** What tests read as `window.standIn`. `text` is the last-edited editor's own model, not its DOM. */
export const observed = { text: "", posted: /** @type {string[]} */ ([]), shortcuts: /** @type {string[]} */ ([]) };

const PICTURE = URL.createObjectURL(new Blob(['<svg xmlns="http://www.w3.org/2000/svg"/>'], { type: "image/svg+xml" }));

export function Picture() {
  return <img className="picture" src={PICTURE} alt="" />;
}

/** The parts of a thread. Posting leaves one empty part, in the same editor. */
export function useThread() {
  const [parts, setParts] = useState([{ id: 0, media: false }]);
  const [round, setRound] = useState(0);
  return {
    parts,
    round,
    addPart: () => setParts([...parts, { id: parts.length, media: false }]),
    attach: () => setParts(parts.map((part) => ({ ...part, media: part.media || part === parts.at(-1) }))),
    post() {
      observed.posted.push(observed.text);
      setParts([{ id: 0, media: false }]);
      setRound(round + 1);
    },
  };
}

/** @param {{thread: ReturnType<typeof useThread>, testId?: string, threads?: boolean}} props */
export function Toolbar({ thread, testId, threads = true }) {
  return (
    <div className="toolbar">
      <button type="button" onClick={thread.attach}>
        Add image
      </button>
      {threads && (
        <button type="button" onClick={thread.addPart}>
          Add another post
        </button>
      )}
      <button type="button" className="post" data-testid={testId} onClick={thread.post}>
        Post
      </button>
    </div>
  );
}

/** @param {{round: number} & TextareaHTMLAttributes<HTMLTextAreaElement>} props */
export function Textarea({ round, ...attributes }) {
  const [text, setText] = useState("");
  useEffect(() => setText(""), [round]);
  return <textarea {...attributes} value={text} onChange={({ target }) => setText((observed.text = target.value))} />;
}

/**
 * Traps focus, makes the page inert, clips its content, and closes on Escape or a press outside.
 * @param {{onClose: () => void, children: ReactNode}} props
 */
export function Modal({ onClose, children }) {
  const dialog = useRef(/** @type {HTMLDivElement | null} */ (null));
  useEffect(() => {
    const life = new AbortController();
    const listening = { capture: true, signal: life.signal };
    const outside = (/** @type {Event} */ { target }) => !dialog.current?.contains(/** @type {Node} */ (target));
    document.addEventListener("keydown", ({ key }) => key === "Escape" && onClose(), listening);
    document.addEventListener("pointerdown", (event) => outside(event) && onClose(), listening);
    document.addEventListener("focusin", (event) => outside(event) && dialog.current?.focus(), listening);
    document.querySelector(".site")?.toggleAttribute("inert", true);
    return () => {
      life.abort();
      document.querySelector(".site")?.removeAttribute("inert");
    };
  }, [onClose]);
  return createPortal(
    <div className="backdrop">
      <div role="dialog" aria-modal="true" aria-label="Compose" tabIndex={-1} ref={dialog}>
        {children}
      </div>
    </div>,
    document.body,
  );
}

/** @param {{open: (purpose: Purpose) => void}} props */
export function ComposeButtons({ open }) {
  return (
    <>
      <button className="post" onClick={() => open("post")}>
        New post
      </button>
      <button onClick={() => open("reply")}>Reply</button>
      <button onClick={() => open("quote")}>Quote</button>
    </>
  );
}

export function Timeline() {
  return Array.from({ length: Number(options.posts) }, (_, at) => (
    <article key={at} className="part">
      <span className="avatar" />
      <div className="grow">
        <a href={`/someone/status/${at}`} className="line short" aria-label="A post" />
        <span className="line" />
        <span className="line" />
      </div>
    </article>
  ));
}
