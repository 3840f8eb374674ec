import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { atEnd, patienceMs, setting, tidily } from "./sandbox.ts";

export const devices = {
  phone: { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true },
  desktop: { viewport: { width: 1280, height: 800 }, colorScheme: "dark" },
} satisfies Record<string, BrowserContextOptions>;

let browser: Browser | undefined;

export const closeBrowser = () => browser?.close();

/** Declares tests, which share one browser and nothing else. */
export function browserTests(tests: Record<string, () => Promise<void>>) {
  after(closeBrowser);
  for (const [name, body] of Object.entries(tests)) test(name, () => tidily(body));
}

/** One tab of Chromium. Anything amiss in its console fails the test. */
export class Guest {
  /** Set this when the test breaks the link, about which Chromium rightly complains. */
  mayLoseLink = false;

  readonly page: Page;

  private constructor(page: Page) {
    this.page = page;
    const faults: string[] = [];
    page.setDefaultTimeout(patienceMs);
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      // The browser fetches the tab's icon when it likes, so that can fail too.
      const isOfLink = /^(WebSocket connection to|Failed to load resource: net::)/;
      const isExcused = this.mayLoseLink && isOfLink.test(message.text());
      if (message.type() === "error" && !isExcused) faults.push(message.text());
    });
    atEnd(() => assert.deepEqual(faults, []));
  }

  static async on(device: BrowserContextOptions) {
    browser ??= await chromium.launch({ executablePath: setting("CHROMIUM") });
    const context = await browser.newContext(device);
    atEnd(() => context.close());
    return new Guest(await context.newPage());
  }

  async newTab() {
    return new Guest(await this.page.context().newPage());
  }

  async arrive(url: string, name: string) {
    await this.page.goto(url);
    await this.answer("Your name", name);
  }

  async answer(label: string, text: string) {
    const field = this.page.getByRole("textbox", { name: label, exact: true });
    await field.fill(text);
    await field.press("Enter");
  }

  button(name: string | RegExp) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** A string must be the whole text of an element. */
  sees(text: string | RegExp) {
    return this.page.getByText(text, { exact: true }).first().waitFor();
  }

  /** With PARLOR_PICTURES, leaves a picture in that folder. */
  async picture(name: string) {
    const folder = process.env.PARLOR_PICTURES;
    const path = `${folder}/${name}-${this.page.viewportSize()?.height}.png`;
    if (folder) await this.page.screenshot({ path, animations: "disabled" });
  }

  async checkAccessible() {
    // Colours are judged at rest, and not half faded in.
    await this.page.evaluate(() => {
      for (const animation of document.getAnimations()) {
        if (animation.effect?.getTiming().iterations !== Infinity) animation.finish();
      }
    });
    if (!(await this.page.evaluate("'axe' in window"))) await this.page.evaluate(axe.source);
    const violations = await this.page.evaluate<axe.Result[]>(
      "axe.run({ resultTypes: ['violations'], preload: false }).then((all) => all.violations)",
    );
    const serious = violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    assert.deepEqual(serious, []);
  }

  /** Nothing scrolls, and no button or picture is cut off instead. */
  async checkFits() {
    const misfits = await this.page.evaluate((size) => {
      const overflows = (element: Element) =>
        element.scrollWidth > element.clientWidth + 1 ||
        element.scrollHeight > element.clientHeight + 1;
      const scrolls = (element: Element) =>
        element === document.documentElement ||
        /auto|scroll/.test(getComputedStyle(element).overflow);
      const sticksOut = (element: Element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        return !size || Math.max(-left, -top, right - size.width, bottom - size.height) > 1;
      };
      // What lies behind a dialog does not count.
      const within = document.querySelector("dialog") ? "dialog, dialog " : "";
      return [
        ...[...document.querySelectorAll(`${within}*`)].filter(
          (each) => scrolls(each) && overflows(each),
        ),
        ...[...document.querySelectorAll(`${within}:is(button, [role=img])`)].filter(sticksOut),
      ].map((element) => element.outerHTML.slice(0, 120));
    }, this.page.viewportSize());
    assert.deepEqual(misfits, []);
  }
}
