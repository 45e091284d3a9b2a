import { Editor, EditorState } from "draft-js";
import { useCallback, useEffect, useState, useSyncExternalStore } from "react";
import {
  ComposeButtons,
  Modal,
  observed,
  options,
  Picture,
  Textarea,
  Timeline,
  Toolbar,
  useThread,
} from "./common.jsx";

/** @import { Purpose } from "./common.jsx" */

const isNew = options.client === "new";
const WIDE = matchMedia("(width >= 640px)");

/** @param {() => void} notify */
function watchWidth(notify) {
  WIDE.addEventListener("change", notify);
  return () => WIDE.removeEventListener("change", notify);
}

export function X() {
  const [path, setPath] = useState(location.pathname);
  const [purpose, setPurpose] = useState(/** @type {Purpose | null} */ (null));
  const wide = useSyncExternalStore(watchWidth, () => WIDE.matches);
  const close = useCallback(() => setPurpose(null), []);
  /** @param {string} to */
  const go = (to) => () => {
    history.pushState(null, "", to);
    setPath(to);
  };
  // The message boxes are built like composers, as they would be if X reused its components.
  return (
    <div className="site">
      <nav>
        <button onClick={go("/home")}>Home</button>
        <button onClick={go(`/${options.answering}/status/1`)}>Open a post</button>
        <button onClick={go("/messages")}>Messages</button>
        {(wide || !isNew) && (
          <a href={`/${options.handle}`} data-testid={isNew ? undefined : "AppTabBar_Profile_Link"}>
            {isNew && <svg data-icon="icon-person" width="0" height="0" />}@{options.handle}
          </a>
        )}
        <ComposeButtons open={setPurpose} />
      </nav>
      <main key={path}>
        <Composer purpose="post" inline />
        <Timeline />
      </main>
      <aside>
        <input data-testid="SearchBox_Search_Input" aria-label="Search" placeholder="Search" />
        <textarea data-testid="dm-composer-textarea" aria-label="Message" placeholder="Message" />
        {location.hash === "#drawer" && (
          <div id="drawer" {...(isNew ? { "data-slot": "xds-dock" } : { "data-testid": "DMDrawer" })}>
            <Composer purpose="post" inline />
          </div>
        )}
      </aside>
      {purpose && (
        <Modal onClose={close}>
          {purpose === "reply" && (
            <article className="embedded">
              <span>@{options.answering}</span> The post being answered <Picture />
            </article>
          )}
          <Composer purpose={purpose} inline={false} />
        </Modal>
      )}
    </div>
  );
}

/** @param {{purpose: Purpose, inline: boolean}} props */
function Composer({ purpose, inline }) {
  const thread = useThread();
  const Part = isNew ? NewPart : ClassicPart;
  return (
    <div className="composer" data-media-upload-dropzone={isNew ? "" : undefined}>
      {thread.parts.map((part) => (
        <div className="part" key={part.id}>
          <span className="avatar" />
          <div className="grow">
            <Part {...part} round={thread.round} quote={purpose === "quote"} />
          </div>
        </div>
      ))}
      <Toolbar thread={thread} testId={isNew ? undefined : inline ? "tweetButtonInline" : "tweetButton"} />
    </div>
  );
}

/** @param {{id: number, media: boolean, round: number, quote: boolean}} props */
function ClassicPart({ id, media, round, quote }) {
  const [state, setState] = useState(() => EditorState.createEmpty());
  useEffect(() => setState(EditorState.createEmpty()), [round]);
  /** @param {EditorState} next */
  const change = (next) => {
    if (next.getCurrentContent() !== state.getCurrentContent()) observed.text = next.getCurrentContent().getPlainText();
    setState(next);
  };
  return (
    <div data-testid={`tweetTextarea_${id}_label`}>
      <Editor editorState={state} onChange={change} webDriverTestID={`tweetTextarea_${id}`} ariaLabel="Post text" />
      {(media || quote) && (
        <div data-testid="attachments">
          {media && <Picture />}
          {quote && (
            <div className="embedded" data-testid="User-Name">
              The quoted post
            </div>
          )}
        </div>
      )}
    </div>
  );
}

/** @param {{media: boolean, round: number, quote: boolean}} props */
function NewPart({ media, round, quote }) {
  return (
    <>
      <Textarea round={round} aria-multiline="true" aria-label="Post text" />
      {media && <Picture />}
      {media && <textarea aria-label="Image description" />}
      {quote && (
        <div className="embedded" data-slot="embedded-tweet-frame">
          The quoted post
        </div>
      )}
    </>
  );
}
