kind: source
name: payments
format: {kind: delimited, delimiter: ";", encoding: ISO-8859-1, dateFormat: DD/MM/YYYY, nullText: ""}
columns:
  - id bigint
  - document string(11)
  - name string(60)
  - city string(40)
  - state string(2)
  - postcode string(8)
  - category string(20)
  - status string(10)
  - issue_date date
  - due_date date
  - quantity integer
  - unit_price decimal(12,2)
  - amount decimal(12,2)
  - agency string(7)
  - note string(80)
---
kind: target
name: payment
columns:
  - id bigint
  - document string(11)
  - name string(60)
  - city string(40)
  - state string(2)
  - postcode string(8)
  - category string(20)
  - status string(10)
  - issue_date date
  - due_date date
  - quantity integer
  - unit_price decimal(12,2)
  - amount decimal(12,2)
  - agency string(7)
  - note string(80)
---
kind: mapping
name: job
steps:
  - {kind: source, name: payments}
  - {kind: filter, name: paid, condition: status = 'PAID'}
  - {kind: target, name: payment}
links: [payments -> paid, paid -> payment]
---
kind: session
name: job
mapping: job
targetConnection: edw
bindings:
  payment: {load: {truncate: true}}
---
kind: workflow
name: job
tasks:
  - {kind: session, name: job}
