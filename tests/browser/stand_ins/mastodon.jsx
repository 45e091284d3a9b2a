import { useState } from "react";
import { options, Picture, Textarea, Timeline, Toolbar, useThread } from "./common.jsx";

/** @import { Purpose } from "./common.jsx" */

/** @typedef {keyof typeof ICONS} Audience */
/** @typedef {{thread: ReturnType<typeof useThread>, purpose: Purpose, audience: Audience}} Composing */

const ICONS = { Public: "globe", "Quiet public": "unlock", Followers: "lock", "Private mention": "at" };
/** @type {Record<string, string[]>} The redesign's labels for public, quiet public and followers. */
const LABELS = {
  en: ["Public", "Public, hidden from search", "Followers (+ mentions)"],
  de: ["Öffentlich", "Öffentlich, nicht in der Suche", "Follower (+ Erwähnungen)"],
  "made-up": ["Olla", "Olla, zub", "Fenni"],
};

export function Mastodon() {
  const thread = useThread();
  const [audience, setAudience] = useState(/** @type {Audience} */ ("Public"));
  const [purpose, setPurpose] = useState(/** @type {Purpose} */ ("post"));
  const Composer = options.client === "redesign" ? Redesigned : Classic;
  const [username, domain] = options.handle.split("@");
  const state = { meta: { me: "7", domain, access_token: "the-site's-own-secret" }, accounts: { 7: { username } } };
  return (
    <div className="site">
      <script id="initial-state" type="application/json">
        {JSON.stringify(state)}
      </script>
      <aside>
        <input className="search__input" aria-label="Search" placeholder="Search" />
        <strong>@{options.handle}</strong>
        <Composer thread={thread} purpose={purpose} audience={audience} />
        <select aria-label="Audience" onChange={({ target }) => setAudience(/** @type {Audience} */ (target.value))}>
          {Object.keys(ICONS).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </aside>
      <main>
        <Timeline />
      </main>
      <nav>
        <button onClick={() => setPurpose("reply")}>Reply</button>
        <button onClick={() => setPurpose("quote")}>Quote</button>
        <textarea className="account__header__account-note" aria-label="Private note" placeholder="Private note" />
      </nav>
    </div>
  );
}

/** @param {Composing} props */
function Classic({ thread, purpose, audience }) {
  return (
    <form className="composer compose-form">
      {purpose === "reply" && (
        <div className="reply-indicator embedded">
          <a href={`/@${options.answering}`}>Someone</a> The post being answered
        </div>
      )}
      <button type="button" className="dropdown-button">
        <svg className={`icon icon-${ICONS[audience]}`} width="0" height="0" />
        {audience}
      </button>
      <Textarea round={thread.round} aria-label="Post text" className="autosuggest-textarea__textarea" />
      {thread.parts[0].media && (
        <div className="compose-form__uploads">
          <Picture />
        </div>
      )}
      {purpose === "quote" && <div className="status__quote embedded">The quoted post</div>}
      <Toolbar thread={thread} threads={false} />
    </form>
  );
}

/** @param {Composing} props */
function Redesigned({ thread, purpose, audience }) {
  const [menuOpen, setMenuOpen] = useState(false);
  const labels = LABELS[options.language];
  const { media } = thread.parts[0];
  const byline = (
    <>
      <a href={`/@${options.answering}`} className="account__avatar" />
      Someone <time>1h</time>
    </>
  );
  return (
    <form role="dialog" aria-label="New post" className="composer _feat_compose__root">
      <div className="_feat_compose__toolbar">
        {audience === "Private mention" ? (
          <div className="_feat_compose__flexGrowWrap _feat_compose__toolbarMessage">Not encrypted.</div>
        ) : (
          <div className="_feat_compose__flexGrowWrap">
            <button type="button" aria-haspopup="menu" onClick={() => setMenuOpen(!menuOpen)}>
              <span>{labels[Object.keys(ICONS).indexOf(audience)]}</span>
            </button>
            {menuOpen && (
              <div role="menu">
                {[labels[0], labels[2]].map((label) => (
                  <button key={label} type="button" role="menuitemradio" name="visibility">
                    {label}
                  </button>
                ))}
              </div>
            )}
          </div>
        )}
        <button type="button">English</button>
      </div>
      <div className="_feat_compose__textareaWrapper">
        {purpose === "reply" && (
          <figure className="_feat_compose__reply">
            <figcaption className="_feat_compose__replyAccount">{byline}</figcaption>
            <blockquote>The post being answered</blockquote>
          </figure>
        )}
        <Textarea round={thread.round} aria-label="Post text" id="composer-text" />
        {(media || purpose === "quote") && (
          <div className="_feat_compose__attachments">
            {media && (
              <div className="_compose_components_attachments__mediaRoot _compose_components_attachments__mediaLockAspect">
                <Picture />
              </div>
            )}
            {purpose === "quote" && (
              <div className="embedded">
                {byline} The quoted post <Picture />
              </div>
            )}
          </div>
        )}
      </div>
      <Toolbar thread={thread} threads={false} />
    </form>
  );
}
