// Runs Bluesky's own PDS and AppView, from the packages in the working folder, until standard input closes.
// Each line of input is answered with their addresses, once the AppView has caught up.

import { createRequire } from "node:module";
import process from "node:process";
import { createInterface } from "node:readline";

const { TestNetwork } = await import(createRequire(`${process.cwd()}/`).resolve("@atproto/dev-env"));
const network = await TestNetwork.create({ dbPostgresSchema: "draftcast" });

for await (const line of createInterface({ input: process.stdin })) {
  await network.processAll(60_000);
  // Until it is given this moment, as in production, the AppView takes a post's word for when it was made.
  if (line === "tell true times") network.bsky.ctx.views.indexedAtEpoch = new Date();
  console.log(JSON.stringify({ pds: network.pds.port, app_view: network.bsky.port }));
}
process.exit();
