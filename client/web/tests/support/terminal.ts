import { execFileSync } from "node:child_process";
import { atEnd, newFolder, program, until } from "./sandbox.ts";

/** The real terminal client, in tmux. */
export class Terminal {
  private readonly home = newFolder();

  constructor(name: string) {
    const settings = [`HOME=${this.home}`, "TERM=xterm-256color", "LC_ALL=C.UTF-8"];
    const client = [program("parlor"), "--connect", "127.0.0.1", "--name", name];
    this.tmux("new-session", "-d", "-x", "80", "-y", "24", "env", ...settings, ...client);
    atEnd(() => this.tmux("kill-server"));
  }

  private tmux(...words: string[]) {
    const own = ["-u", "-f", "/dev/null", "-S", `${this.home}/socket`];
    return execFileSync("tmux", [...own, ...words], { encoding: "utf8" });
  }

  press(...keys: string[]) {
    this.tmux("send-keys", ...keys);
  }

  screen() {
    return this.tmux("capture-pane", "-p");
  }

  async expect(text: string) {
    await until(
      () => this.screen().includes(text),
      () => `The terminal does not show "${text}":\n${this.screen()}`,
    );
  }
}
