import { readFileSync } from "node:fs";
import { expect, expectAccessible, test } from "./fixtures";
import { MARKUP, Operator, orders } from "./operator";

const csv = (day: string) =>
  `ID,CUSTOMER,DAY\n1,Ada,2026-02-27\n2,${MARKUP},${day}\n3,Test,2026-03-01\n4,王芳,2026-03-02\n`;

const LOADED = [
  ["1", "Ada"],
  ["2", MARKUP],
  ["4", "王芳"],
];

test("the customer job inserts 3,000 rows, and then the two new ones", async ({ page, scene }) => {
  const user = new Operator(page);
  const example = readFileSync("../examples/customers/customers.yaml", "utf8");
  await scene.yaml(example.replace(/url: .*/, `url: ${scene.url}`).replaceAll("customers_db", scene.database));
  await page.goto("/monitor");
  await user.start(scene.folder, "wf_customers");
  await user.expectStatus("Succeeded");
  await user.expectTotal("Inserted", "3,000");
  await expect(user.box("s_customers")).toContainText("3,000 rows written");

  await user.start(scene.folder, "wf_add_customers");
  await user.expectStatus("Succeeded");
  await user.start(scene.folder, "wf_customers");
  await user.expectStatus("Succeeded");
  await user.expectTotal("Read", "3,002");
  await user.expectTotal("Inserted", "2");
  expect((await scene.rows("DW_CUSTOMERS", "CUST_ID integer")).total).toBe(3002);

  await user.tab("Mapping");
  await expect(user.region("m_customers").getByText("3,002", { exact: true })).toHaveCount(2);
  await expect(user.row("Steps", "new_or_changed")).toContainText("3,000");
  await expectAccessible(page);
  await user.click("Sample rows of CUSTOMERS");
  await expect(user.dialog).toContainText("Customer 1");
  await page.keyboard.press("Escape");

  await user.tab("Log");
  await expect(page.getByRole("log")).toContainText(/inserted 2\b/);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download" }).click();
  expect(readFileSync(await (await download).path(), "utf8")).toMatch(/inserted 2\b/);

  await page.getByRole("link", { name: "Trends and other runs" }).click();
  await expect(user.region("Rows written").getByRole("link")).toHaveCount(2);
  await expect(user.region("Rows written").getByRole("link").first()).toHaveAccessibleName(/: 3,000, Succeeded/);
  await expectAccessible(page);
});

test("a run fails at night: the operator finds the row, fixes it and recovers", async ({ page, scene }) => {
  const user = new Operator(page);
  await orders(scene, csv("2026-02-30"));
  await page.emulateMedia({ colorScheme: "dark" });
  await page.goto("/monitor");
  await expect(user.region("Now")).toBeVisible();
  const { run } = await scene.call("POST", "runs", { folder: scene.folder, workflow: "wf_orders" });
  const failed = user.region("Needs attention").getByRole("listitem").filter({ hasText: scene.folder });
  await expect(failed).toContainText("2026-02-30");
  await expectAccessible(page);

  await failed.getByRole("link").press("Enter");
  await expect(user.region("First error")).toContainText("2026-02-30");
  await expect(user.box("prepare")).toContainText("Succeeded");
  await expect(user.box("s_orders")).toContainText("Failed");
  await expectAccessible(page);
  await page.getByRole("link", { name: "See the rows" }).click();
  await expect(user.row("Rejected rows", MARKUP)).toContainText("row 3");
  await user.tab("Log");
  await page.getByText("Errors", { exact: true }).last().click();
  await expect(page.getByRole("log")).toContainText("2026-02-30");
  await expect(page.getByRole("log")).not.toContainText("INFO");
  await expectAccessible(page);
  expect((await scene.rows("ORDERS", "ID integer")).total).toBe(0);

  await scene.file("orders.csv", csv("2026-02-28"));
  await user.click("Recover");
  await user.confirm("Recover");
  await user.expectStatus("Succeeded");
  await expect(page.getByText(`Recovery of #${run.id}`)).toBeVisible();
  await expect(user.row("Tasks", "prepare")).toContainText("Done by an earlier run");
  expect((await scene.rows("ORDERS", "ID integer", "CUSTOMER string")).rows).toEqual(LOADED);
  expect((await scene.rows("STARTS", "N integer")).total).toBe(1);

  await page.goto(`/monitor/runs?folder=${scene.folder}`);
  await expect(user.table("Runs").getByRole("link")).toHaveCount(2);
  await user.field("Status").selectOption("Failed");
  await expect(user.table("Runs").getByRole("link")).toHaveCount(1);
  await page.getByText("Gantt").click();
  await user
    .region("Gantt chart")
    .getByRole("link", { name: `Run ${run.id}: Failed` })
    .click();
  await expect(user.region("First error")).toContainText(/Recovery #\d+: Succeeded/);
  await expect(page.getByRole("button", { name: "Recover" })).toHaveCount(0);
});

test("a dry run shows its rows, a reject is corrected and replayed, and a key is traced", async ({ page, scene }) => {
  const user = new Operator(page);
  await orders(scene, csv("2026-02-30"), "errorLimit: 10");
  await page.goto("/monitor");
  await user.openStart(scene.folder, "wf_orders");
  await user.field("$$FIRST").fill("4");
  await user.field("Dry run").check();
  await expectAccessible(page);
  await user.confirm("Start the dry run");
  await user.tab("Would write");
  await expect(user.table("ORDERS").getByRole("row")).toHaveText([/CUSTOMER/, /王芳/]);
  expect((await scene.rows("ORDERS", "ID integer")).total).toBe(0);

  await user.start(scene.folder, "wf_orders");
  await user.expectStatus("Row errors");
  await user.tab("Trace");
  await user.enter("Key", "Test");
  const way = page.getByRole("list", { name: "The way of the row" }).getByRole("listitem");
  await expect(way).toHaveText([/^incoming/, /^wanted.*filtered/i]);
  await expectAccessible(page);

  await user.tab(/Rejects/);
  await user.click("Correct row 1");
  await user.field("DAY").fill("2026-02-28");
  await user.confirm("Save the correction");
  await expect(user.row("Rejected rows", MARKUP)).toContainText("Corrected");
  await expectAccessible(page);
  await user.click("Replay");
  await user.confirm("Replay");
  await user.expectStatus("Succeeded");
  await user.expectTotal("Inserted", "1");
  expect((await scene.rows("ORDERS", "ID integer", "CUSTOMER string")).rows).toEqual(LOADED);
  await page.goBack();
  await expect(user.row("Rejected rows", MARKUP)).toContainText("Loaded by");

  await user.tab("Tasks");
  await user.click("Restart prepare");
  await user.confirm("Start");
  await user.expectStatus("Succeeded");
  await user.expectTotal("Read", "0");
  expect((await scene.rows("STARTS", "N integer")).total).toBe(2);
});

test("a long log is followed, paged and searched while its run goes, and the run is stopped", async ({
  page,
  scene,
}) => {
  const user = new Operator(page);
  await scene.connect();
  await scene.yaml(`
{kind: worklet, name: each, tasks: [{kind: decision, name: check}]}
---
kind: workflow
name: wf_long
tasks:
  - {kind: forEach, name: loop, connection: ${scene.database}, query: "SELECT X FROM SYSTEM_RANGE(1, 300)", into: [$$N], worklet: each}
  - {kind: timer, name: wait, after: 1h}`);
  await page.goto("/monitor");
  await user.start(scene.folder, "wf_long");
  await user.tab("Log");
  const lines = page.getByRole("log").locator("[data-index]");
  await expect(lines.last()).toContainText("wait");
  await expect(lines.last()).toBeInViewport();
  expect(await lines.count()).toBeLessThan(100);

  const whole = (await (await page.request.get(`/api/runs/${page.url().split("/").at(-2)}/log?limit=2000`)).json())
    .lines;
  expect(whole.length).toBeGreaterThan(500);
  await user.click("Go to the start");
  await expect(lines.first()).toContainText(whole[0].message);
  await user.click("Go to the end");
  await expect(lines.last()).toContainText("wait");

  await user.click("Stop");
  await user.confirm("Stop");
  await user.expectStatus("Stopped");
  await expect(lines.last()).toContainText(/stopped/i);
  await expect(lines.last()).toBeInViewport();
  await expect(async () => {
    await page.getByRole("log").press("Home");
    await expect(lines.first()).toContainText(whole[0].message, { timeout: 1000 });
  }).toPass();
  await user.field("Search the log").fill("no such words");
  await expect(page.getByRole("log")).toHaveText("No line matches.");
});

test("a schedule is backfilled and paused, a saved value is set back, and a failure raises an alert", async ({
  page,
  scene,
}) => {
  const user = new Operator(page);
  const name = `wf_${scene.folder}`;
  await scene.yaml(`
kind: workflow
name: ${name}
schedule: {cron: "0 2 1 1 *", zone: UTC}
variables: [{name: $$DAYS, type: integer, value: "0", persistent: true}]
tasks: [{kind: assignment, name: count, assignments: [{variable: $$DAYS, expression: $$DAYS + 1}]}]
---
{kind: workflow, name: wf_doomed, tasks: [{kind: control, name: give_up, action: fail-workflow}]}`);
  await page.goto("/monitor/schedules");
  await user.click(`Backfill ${name}`);
  await user.field("From").fill("2020-06-01T00:00");
  await user.field("To").fill("2023-06-01T00:00");
  await user.confirm("Backfill");
  await user.row("Schedules", name).getByRole("link").click();
  await expect(user.row("Runs", "Succeeded")).toHaveCount(3);
  await user.click(`Pause ${name}`);
  await expect(user.row("Schedules", name)).toContainText("Paused");

  await user.click(/^Set back/);
  await user.click("Use 1");
  await expectAccessible(page);
  await user.confirm("Set");
  await user.start(scene.folder, name);
  await user.expectStatus("Succeeded");
  await user.go("Saved values");
  await expect(user.row("Saved values", name).getByRole("cell").nth(2)).toHaveText("2");

  await user.go("Alerts");
  await user.click("New rule");
  await user.field("Name").fill(`${scene.folder} ${MARKUP}`);
  await user.choose("Folder", scene.folder);
  await user.confirm("Save");
  await scene.call("POST", "runs", { folder: scene.folder, workflow: "wf_doomed" });
  await expect(user.row("Alerts", `${scene.folder} ${MARKUP}`)).toContainText("wf_doomed");
  await expectAccessible(page);
});
