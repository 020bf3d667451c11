kind: connection
name: elections_db
description: An embedded H2 database in the Penstock home
url: jdbc:h2:$PMRootDir/examples/elections
---
kind: source
name: vagas
description: The seats to be filled, by town and office
file: vagas.csv
format: {kind: delimited, delimiter: ;, encoding: ISO-8859-1}
columns:
  - DT_GERACAO string(10)
  - HH_GERACAO string(8)
  - ANO_ELEICAO integer
  - CD_TIPO_ELEICAO integer
  - NM_TIPO_ELEICAO string(40)
  - CD_ELEICAO integer
  - DS_ELEICAO string(60)
  - DT_ELEICAO string(10)
  - DT_POSSE string(10)
  - SG_UF string(2)
  - SG_UE string(5)
  - NM_UE string(60)
  - CD_CARGO integer
  - DS_CARGO string(30)
  - QT_VAGAS integer
---
kind: target
name: SEATS
columns:
  - GENERATED_ON date
  - DS_ELEICAO string(60)
  - SG_UE string(5)
  - NM_UE string(60)
  - DS_CARGO string(30)
  - QT_VAGAS integer
---
kind: mapping
name: m_seats
description: Loads the seats of one town
parameters:
  - {name: $$TOWN, type: string(60), value: CAPIXABA}
steps:
  - {kind: source, name: vagas}
  - kind: filter
    name: one_town
    condition: NM_UE = $$TOWN
  - kind: expression
    name: dates
    ports:
      - GENERATED_ON date = TO_DATE(DT_GERACAO, 'DD/MM/YYYY')
  - {kind: target, name: SEATS}
links:
  - vagas -> one_town
  - one_town -> dates
  - dates -> SEATS
---
kind: session
name: s_seats
mapping: m_seats
targetConnection: elections_db
bindings:
  SEATS:
    load: {truncate: true}
---
kind: workflow
name: wf_seats
description: Makes the table if it is missing, and reloads it
tasks:
  - kind: sql
    name: sample_table
    connection: elections_db
    sql: |
      CREATE TABLE IF NOT EXISTS SEATS (
        GENERATED_ON DATE, DS_ELEICAO VARCHAR(60), SG_UE VARCHAR(5), NM_UE VARCHAR(60), DS_CARGO VARCHAR(30), QT_VAGAS INTEGER)
  - {kind: session, name: s_seats}
links:
  - Start -> sample_table
  - sample_table -> s_seats
