#!/usr/bin/env bash
set -euo pipefail
psql -X -q -d day1 -c "COPY (SELECT *, DATE '2026-01-01' FROM ods_customer) TO STDOUT (FORMAT binary)" |
  psql -X -q -d "$1" -c "COPY edw_customer FROM STDIN (FORMAT binary)"
