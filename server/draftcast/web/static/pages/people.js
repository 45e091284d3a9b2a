import { element } from "/panel/dom.js";
import { call } from "../api.js";
import { action, byId, confirmed, control, copyable, dialog, muted, onSubmit, row, tag } from "../parts/controls.js";
import { listing } from "../parts/tables.js";
import { keepAsking } from "../parts/timing.js";
import { holderOf, tokenColumns } from "../parts/tokens.js";

/** @import { Person } from "../types.js" */

const showPeople = listing(
  "people",
  [
    ["Person", "main", describe],
    ["Accounts", "main", grants],
    ["Actions", "controls", actions],
  ],
  { nothing: "Nobody.", search: ["Search people and accounts", ({ name, authors }) => [name, ...authors].join(" ")] },
);
const [nameColumn, ...otherColumns] = tokenColumns(refresh);
const showTokens = listing("tokens", [nameColumn, ["Held by", "main", holderOf], ...otherColumns], {
  nothing: "No browser is paired, and no token has been made.",
  search: ["Search tokens", (token) => `${token.label} ${holderOf(token)}`],
});

async function refresh() {
  const [people, tokens] = await Promise.all([call("GET", "/people"), call("GET", "/tokens")]);
  showPeople(people);
  showTokens(tokens);
}

/**
 * @param {string} method
 * @param {string} path Under the person's.
 * @param {Person} person
 * @param {object} [body]
 */
async function change(method, path, person, body) {
  await call(method, `/people/${person.id}${path}`, body);
  await refresh();
}

/** @param {Person} person */
function describe({ name, admin, has_password }) {
  return [element("strong", {}, name), " ", admin && tag("even", "Admin"), !has_password && muted("No password yet")];
}

/** @param {Person} person */
function grants(person) {
  const path = (/** @type {string} */ author) => `/grants/${encodeURIComponent(author)}`;
  const granted = person.authors.map((author) => {
    const remove = action("×", `${author} from ${person.name}`, () => change("DELETE", path(author), person), "quiet");
    remove.ariaLabel = `Take ${author} from ${person.name}`;
    const awaited = person.not_imported.includes(author);
    return awaited ? tag("even", `${author} (not imported yet)`, remove) : tag("none", author, remove);
  });
  const grant = async () => {
    const account = element("input", { list: "names", required: "", placeholder: "x:name", autocomplete: "off" });
    const field = element("label", { class: "field" }, "Account", account);
    if (await dialog(`Grant ${person.name} an account`, [field], { yes: "Grant", style: "primary" })) {
      await change("PUT", path(account.value.trim()), person);
    }
  };
  return row(
    ...granted,
    person.admin ? muted("Every account") : action("Grant", `an account to ${person.name}`, grant, "quiet"),
  );
}

/** @param {Person} person */
function actions(person) {
  const { id, name, admin } = person;
  const newLink = async () => showLink(name, (await call("POST", `/people/${id}/link`)).link);
  const changeRole = async () => {
    const question = admin ? `Take admin rights from ${name}?` : `Make ${name} an admin?`;
    const consequence = admin
      ? "They keep only the accounts granted to them, and the tokens that they made stop working."
      : "Admins reach every account, and manage people and training.";
    if (await confirmed(question, consequence, "Change role")) await change("PATCH", "", person, { admin: !admin });
  };
  const remove = async () => {
    const consequence =
      "Their sessions, their paired browsers and the tokens that they made stop working at once. The accounts that they used stay.";
    if (await confirmed(`Remove ${name}?`, consequence, "Remove")) await change("DELETE", "", person);
  };
  return row(
    action("Sign-in link", name, newLink),
    action("Change role", name, changeRole),
    action("Remove", name, remove, "danger"),
  );
}

/**
 * @param {string} name
 * @param {string} link
 */
async function showLink(name, link) {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(new URL(link).hostname);
  await dialog(`Send this link to ${name}`, [
    copyable(link, "link"),
    muted("It works once, within a week, and replaces any earlier link of theirs."),
    local && muted("It opens only on this computer. To let others in, give the server a public address first."),
  ]);
}

onSubmit("invite", async (form) => {
  const [name, account] = [control("name").value, control("grant").value.trim()];
  const { link } = await call("POST", "/people", {
    name,
    admin: control("as-admin").checked,
    authors: account ? [account] : [],
  });
  form.reset();
  await refresh();
  await showLink(name, link);
});

byId("admin-token").addEventListener("change", () => (control("reach").disabled = control("admin-token").checked));

onSubmit("make-token", async () => {
  const reach = control("admin-token").checked ? { admin: true } : { author: control("reach").value };
  const { token } = await call("POST", "/tokens", { label: control("label").value, ...reach });
  await refresh();
  await dialog("Your new token", [copyable(token, "token"), muted("Copy it now: it is never shown again.")]);
});

keepAsking(() => refresh().then(() => 5000));
