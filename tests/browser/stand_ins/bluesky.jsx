import { Editor } from "@tiptap/core";
import { Document } from "@tiptap/extension-document";
import { HardBreak } from "@tiptap/extension-hard-break";
import { Mention } from "@tiptap/extension-mention";
import { Paragraph } from "@tiptap/extension-paragraph";
import { Text } from "@tiptap/extension-text";
import { UndoRedo } from "@tiptap/extensions";
import { Fragment, Slice } from "@tiptap/pm/model";
import { useCallback, useEffect, useRef, useState } from "react";
import { ComposeButtons, Modal, observed, options, Picture, Timeline, Toolbar, useThread } from "./common.jsx";

/** @import { Purpose } from "./common.jsx" */

export function Bluesky() {
  const [purpose, setPurpose] = useState(/** @type {Purpose | null} */ (null));
  const close = useCallback(() => setPurpose(null), []);
  return (
    <div className="site">
      <nav>
        <a href="/profile/feeds.example/feed/science">Science feed</a>
        <a href={`/profile/${options.handle}`}>@{options.handle}</a>
        <ComposeButtons open={setPurpose} />
      </nav>
      <main>
        <Timeline />
      </main>
      <aside>
        <input aria-label="Search" placeholder="Search" />
        <textarea aria-label="Message" placeholder="Message" />
      </aside>
      {purpose && (
        <Modal onClose={close}>
          <Composer purpose={purpose} />
        </Modal>
      )}
    </div>
  );
}

/** @param {{purpose: Purpose}} props */
function Composer({ purpose }) {
  const thread = useThread();
  return (
    <div className="composer" data-testid="composePostView">
      {purpose === "reply" && (
        <div role="button" className="embedded">
          <Avatar of={options.answering} />
          The post being answered
        </div>
      )}
      {thread.parts.map(({ id, media }) => (
        <div key={id}>
          <div className="part">
            <Avatar of={options.handle} />
            <TipTap round={thread.round} />
          </div>
          {options.card && !media && <Card address={options.card} />}
          {media && (
            <div data-testid="selectedPhotosView">
              <Picture />
            </div>
          )}
          {purpose === "quote" && id === 0 && (
            <div className="embedded">
              <div>
                <Avatar of="someone" />
                Someone
              </div>
              The quoted post
              <video className="picture" />
              <Card address="https://quoted.example/" />
            </div>
          )}
        </div>
      ))}
      <Toolbar thread={thread} testId="composerPublishBtn" />
    </div>
  );
}

/** @param {{of: string}} props */
function Avatar({ of }) {
  return (
    <span className="avatar" data-testid="userAvatarImage">
      <img alt="" hidden src={`/img/avatar_thumbnail/plain/did:web:${of}/picture`} />
    </span>
  );
}

/** @param {{address: string}} props */
function Card({ address }) {
  return (
    <a role="link" href={address} className="part embedded">
      <Avatar of="publication" />A publication
    </a>
  );
}

/** @param {{round: number}} props */
function TipTap({ round }) {
  const holder = useRef(null);
  useEffect(() => {
    const editor = new Editor({
      element: holder.current,
      extensions: [Document, Paragraph, Text, HardBreak, Mention, UndoRedo],
      injectCSS: false,
      editorProps: {
        attributes: { "aria-label": "Post text", role: "textbox" },
        // As on the site, a pasted blank line stays one.
        clipboardTextParser(pasted, { doc }) {
          const { schema } = doc.type;
          const lines = pasted.split("\n").map((line) => schema.node("paragraph", null, line ? schema.text(line) : []));
          return Slice.maxOpen(Fragment.from(lines));
        },
      },
      onUpdate: () => (observed.text = editor.getText({ blockSeparator: "\n" })),
    });
    return () => editor.destroy();
  }, [round]);
  return <div ref={holder} className="grow" />;
}
