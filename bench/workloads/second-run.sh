#!/usr/bin/env bash
set -euo pipefail
psql -X -q -d day2 -c "COPY ods_customer TO STDOUT (FORMAT binary)" |
  psql -X -q -1 -v ON_ERROR_STOP=1 -d "$1" \
    -c "CREATE TEMPORARY TABLE today AS SELECT id, cust_id, phone, name, city, email, segment, balance, birth, updated FROM edw_customer LIMIT 0" \
    -c "COPY today FROM STDIN (FORMAT binary)" \
    -c "MERGE INTO edw_customer e USING today t ON e.cust_id = t.cust_id
        WHEN MATCHED AND (e.id, e.phone, e.name, e.city, e.email, e.segment, e.balance, e.birth, e.updated)
          IS DISTINCT FROM (t.id, t.phone, t.name, t.city, t.email, t.segment, t.balance, t.birth, t.updated)
        THEN UPDATE SET id = t.id, phone = t.phone, name = t.name, city = t.city, email = t.email, segment = t.segment,
          balance = t.balance, birth = t.birth, updated = t.updated, etl_date = '2026-01-02'
        WHEN NOT MATCHED THEN INSERT
          VALUES (t.id, t.cust_id, t.phone, t.name, t.city, t.email, t.segment, t.balance, t.birth, t.updated, '2026-01-02')"
