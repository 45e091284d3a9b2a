// Bluesky's test network listens on every interface, and has no option for that. Loaded first, this keeps it in.

import dns from "node:dns/promises";
import { syncBuiltinESMExports } from "node:module";
import net from "node:net";

const LOOPBACK = "127.0.0.1";
const { listen } = net.Server.prototype;
const { connect } = net.Socket.prototype;

net.Server.prototype.listen = function (where, ...rest) {
  const port = Number(where?.port ?? where) || 0;
  return listen.call(this, { port, host: LOOPBACK }, ...rest.filter((each) => typeof each === "function"));
};

net.Socket.prototype.connect = function (...given) {
  const [options, callback] = Array.isArray(given[0]) ? given[0] : net._normalizeArgs(given);
  if (!options.path && !["localhost", LOOPBACK].includes(options.host ?? LOOPBACK)) {
    return this.destroy(new Error(`${options.host} is not on loopback`));
  }
  return connect.call(this, { ...options, host: LOOPBACK }, callback);
};

dns.resolveTxt = dns.Resolver.prototype.resolveTxt = (name) => Promise.reject(new Error(`${name} is not looked up`));
syncBuiltinESMExports();
