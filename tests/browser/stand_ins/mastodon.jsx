import { useState } from "react";
import { options, Picture, Textarea, Timeline, Toolbar, useThread } from "./common.jsx";

const ICONS = { Public: "globe", "Quiet public": "unlock", Followers: "lock", "Private mention": "at" };

export function Mastodon() {
  const thread = useThread();
  const [audience, setAudience] = useState(/** @type {keyof typeof ICONS} */ ("Public"));
  const [replying, setReplying] = useState(false);
  const redesign = options.client === "redesign";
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
        <form className={redesign ? "composer" : "composer compose-form"}>
          {replying && <div className="reply-indicator embedded">The post being answered</div>}
          <div className={redesign ? "" : "dropdown-button"}>
            {!redesign && <span className={`icon-${ICONS[audience]}`} />}
            <select
              aria-label="Audience"
              onChange={({ target }) => setAudience(/** @type {"Public"} */ (target.value))}
            >
              {Object.keys(ICONS).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </div>
          {redesign && audience === "Private mention" && <p className="_toolbarMessage_1a2b3">Not encrypted</p>}
          <Textarea
            round={thread.round}
            aria-label="Post text"
            {...(redesign ? { id: "composer-text" } : { className: "autosuggest-textarea__textarea" })}
          />
          {thread.parts[0].media && (
            <div className="compose-form__uploads">
              <Picture />
            </div>
          )}
          <Toolbar thread={thread} threads={false} />
        </form>
      </aside>
      <main>
        <Timeline />
      </main>
      <nav>
        <button onClick={() => setReplying(true)}>Reply</button>
        <textarea className="account__header__account-note" aria-label="Private note" placeholder="Private note" />
      </nav>
    </div>
  );
}
