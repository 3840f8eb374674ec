import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { atEnd, newFolder, program, setting, until } from "./sandbox.ts";

const nft = (commands: string) => execFileSync("nft", [commands]);

/** The real server. Browsers reach it over the LAN, and everybody else over loopback. */
export class Server {
  static readonly port = 7420;
  readonly url = `http://${setting("ADDRESS")}:${Server.port}/`;
  readonly folder = newFolder();
  /** All that it has printed. */
  output = "";
  private child?: ChildProcess;

  private readonly flags: string[];

  private constructor(flags: string[]) {
    this.flags = flags;
  }

  static async start(...flags: string[]) {
    const server = new Server(flags);
    atEnd(() => server.kill());
    atEnd(() => server.mendLink());
    await server.run();
    return server;
  }

  async run() {
    const flags = ["--name", "The den", "--data-dir", this.folder, ...this.flags];
    this.output = "";
    this.child = spawn(program("parlor-server"), flags, { stdio: ["ignore", "pipe", "inherit"] });
    this.child.stdout?.on("data", (text) => {
      this.output += text;
    });
    await until(
      () => this.output.includes(String(Server.port)),
      () => `The server did not start: ${this.output}`,
    );
  }

  async kill() {
    if (this.child?.kill("SIGKILL")) await once(this.child, "exit");
  }

  /** Loses every packet on the LAN, with no word to either end. */
  cutLink() {
    nft(`add table ip cut; add chain ip cut in { type filter hook input priority 0; };
         add rule ip cut in ip daddr ${setting("ADDRESS")} drop`);
  }

  mendLink() {
    nft("flush ruleset");
  }
}
