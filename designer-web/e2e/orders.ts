import type { Scene } from "./fixtures";

/** Six orders and three customers in files, and an empty mapping that reads the orders. */
export async function orders(scene: Scene) {
  const rows = [
    "1,10,North,25.00",
    "2,10,South,75.50",
    "3,20,North,10.00",
    "4,30,North,5.25",
    "5,20,South,100.00",
    "6,99,West,1.00",
  ];
  const file = await scene.file("orders.csv", `ID,CUSTOMER,REGION,AMOUNT\n${rows.join("\n")}\n`);
  const customers = await scene.file("customers.csv", "NUMBER,NAME\n10,Ada\n20,Bo\n30,Cy\n");
  await scene.yaml(`
kind: source
name: ORDERS
file: ${file}
format: {kind: delimited}
columns: [ID integer, CUSTOMER integer, REGION string(10), "AMOUNT decimal(9,2)"]
---
kind: source
name: CUSTOMERS
file: ${customers}
format: {kind: delimited}
columns: [NUMBER integer, NAME string(10)]
---
kind: target
name: SHORT
file: ${scene.folder}/short.csv
format: {kind: delimited}
columns: [ORDER_ID integer not null, BUYER integer, REGION string(3)]
---
kind: mapping
name: m_orders
steps:
  - {kind: source, name: ORDERS}
  - {kind: source, name: CUSTOMERS}
layout: {ORDERS: {x: 0, y: 0}, CUSTOMERS: {x: 0, y: 180}}
`);
  return scene.path("mapping", "m_orders");
}
