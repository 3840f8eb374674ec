import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { browserTests, devices, Guest } from "./support/guest.ts";
import { newFolder, program } from "./support/sandbox.ts";

const markup = "</script><!--<img src=x>";

/** Twelve entries and eight games a pair, with room for some of the replays. */
function writePage() {
  const replay = join(import.meta.dirname, "../../../tests/fixtures/1.0/tankwar.jsonl");
  const html = execFileSync(program("../tests/sample-competition"), ["12", "8", "400000", replay]);
  assert.ok(html.length < 500_000);
  const file = join(newFolder(), "index.html");
  writeFileSync(file, html);
  return pathToFileURL(file).href;
}

browserTests({
  async "a competition's page opens from disk, and a cell leads to its replays"() {
    const url = writePage();
    for (const device of Object.values(devices)) {
      const pupil = await Guest.on({ ...device, offline: true });
      const { page } = pupil;
      const fetched: string[] = [];
      page.on("request", (request) => fetched.push(request.url()));
      await page.goto(url);
      await pupil.sees(/the replays of \d+\s+of the 528 games/);
      await pupil.sees(`Class 9 ${markup}`);
      await pupil.sees(/^Traceback\s.*KeyError: <\/script><!--<img src=x>$/);
      assert.equal(await page.locator("img").count(), 0);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
      await pupil.checkAccessible();
      await pupil.picture("competition");

      // The last game of all is carried only because it is a failure.
      await pupil.button("Watch: Crashed on turn 4").click();
      await page.getByRole("heading", { name: "Game 8" }).waitFor();
      await page.goBack();
      await page.getByRole("slider").waitFor({ state: "detached" });
      await pupil.picture("competition-crosstable");

      await pupil.button(`Pupil 2 against ${markup}: 2–0–6`).click();
      await pupil.button("Watch: Game 4").waitFor();
      await pupil.checkAccessible();
      await pupil.picture("competition-pair");
      await pupil.button("Watch: Game 1").click();
      await pupil.sees(/^Step [1-9]\d* of [1-9]/);
      await page.keyboard.press("End");
      await pupil.sees(/ wins$|^Draw|^A draw/);
      await pupil.picture("competition-replay");
      await page.keyboard.press("Escape");
      await pupil.button("Close").click();
      await page.getByRole("dialog").waitFor({ state: "detached" });
      assert.deepEqual(fetched, [url]);
    }
  },

  async "with no script, as in a mail's preview, it shows the standings"() {
    const { page } = await Guest.on({ ...devices.phone, javaScriptEnabled: false });
    await page.goto(writePage());
    assert.equal(await page.getByRole("row").count(), 13);
    assert.equal(await page.getByRole("cell", { name: markup }).count(), 1);
  },
});
