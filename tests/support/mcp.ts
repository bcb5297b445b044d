/** Records a session between the Model Context Protocol's own client and its reference server, as a log for `colloquy conform`. */

import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { type JSONRPCMessage, ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const SERVER = fileURLToPath(import.meta.resolve("@modelcontextprotocol/server-everything/dist/index.js"));

// biome-ignore lint/suspicious/noExplicitAny: its fields differ with each method.
type Fields = Record<string, any>;

/** Keeps what the model speaks of: ids, methods, the version and the names of capabilities. */
function term(message: JSONRPCMessage) {
  const { id, method, params, result } = message as Fields;
  const greeting = (it: Fields) => [id, it.protocolVersion, Object.keys(it.capabilities).sort()];
  if (method === "initialize") return { initialize: greeting(params) };
  if (result?.protocolVersion) return { welcome: greeting(result) };
  if (method === undefined) return result ? { result: id } : { error: id };
  if (id !== undefined) return { request: [id, method] };
  if (method === "notifications/initialized") return { initialized: null };
  if (method === "notifications/cancelled") return { cancelled: params.requestId };
  // This client gives each request its own id as its progress token.
  if (method === "notifications/progress") return { progress: params.progressToken };
  return { notice: method };
}

/** It connects, lists and calls tools, answers the server's request, follows one call's progress, and cancels another. */
export async function recordSession() {
  const log: { from: string; to: string; message: unknown }[] = [];
  const transport = new StdioClientTransport({ command: process.execPath, args: [SERVER, "stdio"], stderr: "ignore" });
  const send = transport.send.bind(transport);
  transport.send = (message) => {
    log.push({ from: "client", to: "server", message: term(message) });
    return send(message);
  };
  transport.onmessage = (message) => log.push({ from: "server", to: "client", message: term(message) });

  const client = new Client({ name: "recorder", version: "1" }, { capabilities: { roots: {} } });
  const wasAsked = new Promise<void>((resolve) =>
    client.setRequestHandler(ListRootsRequestSchema, () => {
      resolve();
      return { roots: [] };
    }),
  );
  await client.connect(transport);
  await Promise.all([client.listTools(), client.listPrompts(), client.ping()]);
  await client.callTool({ name: "echo", arguments: { message: "hello" } });
  await client.getPrompt({ name: "no such prompt" }).catch(() => {});
  await wasAsked;
  const slowly = (duration: number) => ({ name: "trigger-long-running-operation", arguments: { duration, steps: 2 } });
  await client.callTool(slowly(0.1), undefined, { onprogress: () => {} });
  const stop = new AbortController();
  await client.callTool(slowly(1), undefined, { signal: stop.signal, onprogress: () => stop.abort() }).catch(() => {});
  await client.ping();
  const whole = [...log];
  await client.close();
  return whole;
}
