import { connect } from "node:net";
import { createInterface } from "node:readline";
import type { ClientMessage, Reply, ServerMessage } from "../../src/messages.ts";
import { atEnd, until } from "./sandbox.ts";
import { Server } from "./server.ts";

type Create = Extract<ClientMessage, { type: "create" }>;
export type TableWanted = Omit<Create, "type">;

/** A plain client, which sets tables up and tells what the server really did. */
export class Peer {
  private readonly socket = connect(Server.port, "127.0.0.1");
  private readonly received: ServerMessage[] = [];

  private constructor() {
    atEnd(() => this.socket.destroy());
    createInterface(this.socket)
      .on("line", (line) => this.received.push(JSON.parse(line)))
      .on("error", () => {}); // Some tests kill the server.
  }

  static async hello(name: string, token?: string) {
    const peer = new Peer();
    peer.send({ type: "hello", protocol: 1, name, token });
    await peer.expect("welcome");
    return peer;
  }

  send(message: ClientMessage) {
    this.socket.write(`${JSON.stringify(message)}\n`);
  }

  all<Type extends ServerMessage["type"]>(type: Type) {
    return this.received.filter((message): message is Reply<Type> => message.type === type);
  }

  /** Waits until the latest message of a type is as wanted. */
  expect<Type extends ServerMessage["type"]>(
    type: Type,
    isWanted: (message: Reply<Type>) => boolean = () => true,
  ): Promise<Reply<Type>> {
    return until(
      () => this.all(type).slice(-1).find(isWanted),
      () => `No ${type} like ${isWanted} came. Last: ${JSON.stringify(this.received.slice(-3))}`,
    );
  }

  /** Opens a table with no clock and no animation, unless the options ask for them. */
  async create({ game, options, watch }: TableWanted) {
    const quick = { pace: 0, turn_seconds: 0, ...options };
    this.send({ type: "create", game, watch, options: quick });
    return (await this.expect("joined")).match;
  }
}
