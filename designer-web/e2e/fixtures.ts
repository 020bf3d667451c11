import { AxeBuilder } from "@axe-core/playwright";
import { type APIRequestContext, test as base, expect, type Page } from "@playwright/test";

export const ADMIN = { user: "admin", password: process.env.PENSTOCK_ADMIN_PASSWORD ?? "" };

/** Sets the scene through the API, in a folder and an H2 database that belong to one test. */
export class Scene {
  readonly database: string;
  readonly url: string;

  constructor(
    private readonly request: APIRequestContext,
    readonly folder: string,
  ) {
    this.database = `DB_${folder}`;
    this.url = `jdbc:h2:mem:${folder};DB_CLOSE_DELAY=-1`;
  }

  async call(method: string, path: string, data?: unknown, type = "application/json") {
    const headers = { "X-Requested-With": "penstock", "Content-Type": type };
    const response = await this.request.fetch(`/api/${path}`, { method, data, headers });
    expect(response.ok(), `${method} ${path}: ${await response.text()}`).toBe(true);
    return response.status() === 204 ? undefined : response.json();
  }

  yaml(text: string) {
    return this.call("POST", `definitions/yaml?folder=${this.folder}`, Buffer.from(text), "application/yaml");
  }

  /** Gives the path by which definitions name it. */
  async file(name: string, content: string | Buffer) {
    const path = `${this.folder}/${name}`;
    await this.call("PUT", `design/files?path=${path}&replace=true`, Buffer.from(content), "application/octet-stream");
    return path;
  }

  connect() {
    return this.yaml(`kind: connection\nname: ${this.database}\nurl: ${this.url}`);
  }

  /** Needs the connection. */
  sql(sql: string) {
    return this.call("POST", `design/databases/${this.folder}/${this.database}/statements`, { sql });
  }

  /** The first rows of a table, with these columns. Needs the connection. */
  async rows(table: string, ...columns: string[]): Promise<{ rows: (string | null)[][]; total: number }> {
    const definition = { kind: "source", name: table, columns };
    return this.call("POST", "design/preview", {
      folder: this.folder,
      definition,
      sample: 100_000,
      sourceConnection: this.database,
    });
  }

  async saved(kind: string, name: string) {
    return (await this.call("GET", `definitions/${this.folder}/${kind}/${name}`)).definition;
  }

  path(kind: string, name: string) {
    return `/design/${this.folder}/${kind}/${name}`;
  }
}

/** Logged in as the admin. A test fails if the page throws, or asks anything of another host. */
export const test = base.extend<{ scene: Scene }>({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
    page.on(
      "request",
      (request) => request.url().startsWith(`${baseURL}/`) || faults.push(`Asked for ${request.url()}`),
    );
    expect((await page.request.post("/api/login", { data: ADMIN })).ok(), "Set PENSTOCK_ADMIN_PASSWORD").toBe(true);
    await use(page);
    expect(faults).toEqual([]);
  },
  scene: ({ page }, use) => use(new Scene(page.request, `T${Date.now().toString(36).toUpperCase()}`)),
});

export async function expectAccessible(page: Page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(
    serious.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.any[0]?.message ?? ""}`),
    ),
  ).toEqual([]);
}

export { expect };
