kind: source
name: ods_customer
columns:
  - id bigint
  - cust_id string(10)
  - phone string(11)
  - name string(60)
  - city string(40)
  - email string(80)
  - segment string(12)
  - balance decimal(12,2)
  - birth date
  - updated datetime(0)
---
kind: target
name: edw_customer
columns:
  - id bigint
  - cust_id string(10) key
  - phone string(11)
  - name string(60)
  - city string(40)
  - email string(80)
  - segment string(12)
  - balance decimal(12,2)
  - birth date
  - updated datetime(0)
  - etl_date date
---
kind: mapping
name: job
parameters:
  - {name: $$ETL_DATE, type: date}
steps:
  - {kind: source, name: ods_customer}
  - {kind: lookup, name: known, target: edw_customer, prefix: old_, condition: cust_id = cust_id}
  - kind: updateStrategy
    name: decide
    dropRejected: true
    strategy: >
      IIF(ISNULL(old_cust_id), DD_INSERT,
      IIF(DECODE(id, old_id, TRUE, FALSE) AND DECODE(phone, old_phone, TRUE, FALSE) AND DECODE(name, old_name, TRUE, FALSE)
      AND DECODE(city, old_city, TRUE, FALSE) AND DECODE(email, old_email, TRUE, FALSE)
      AND DECODE(segment, old_segment, TRUE, FALSE) AND DECODE(balance, old_balance, TRUE, FALSE)
      AND DECODE(birth, old_birth, TRUE, FALSE) AND DECODE(updated, old_updated, TRUE, FALSE), DD_REJECT, DD_UPDATE))
  - {kind: expression, name: stamp, ports: [etl_date date = $$ETL_DATE]}
  - {kind: target, name: edw_customer}
links: [ods_customer -> known, known -> decide, decide -> stamp, stamp -> edw_customer]
---
kind: session
name: job
mapping: job
sourceConnection: ods
targetConnection: edw
---
kind: workflow
name: job
tasks:
  - {kind: session, name: job}
