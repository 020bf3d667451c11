#!/usr/bin/env bash
set -euo pipefail
psql -X -q -1 -v ON_ERROR_STOP=1 -d peer -c "SET datestyle = 'ISO, DMY'" -c "TRUNCATE payment" \
  -c "\\copy payment FROM '$1' (FORMAT csv, HEADER, DELIMITER ';', ENCODING 'LATIN1', FORCE_NULL (note)) WHERE status = 'PAID'"
