-- providers
CREATE MACRO field(line, start, width) AS nullif(trim(substr(line, start + 1, width)), '');
CREATE TEMPORARY TABLE providers AS
SELECT field(line, 0, 10) AS id, field(line, 10, 35) AS last_name, field(line, 45, 20) AS first_name, field(line, 465, 55) AS address1,
  field(line, 520, 55) AS address2, field(line, 575, 40) AS city, field(line, 615, 2) AS state, left(field(line, 617, 9), 5) AS zip,
  field(line, 626, 14) AS phone, field(line, 640, 10) AS amount
FROM read_csv('../data/providers.dat', header = false, auto_detect = false, delim = '\t', quote = '', columns = {line: VARCHAR});
CREATE TEMPORARY TABLE zips AS FROM read_csv('../data/zips.csv', header = true, auto_detect = false, columns = {zip: VARCHAR, city: VARCHAR, state: VARCHAR});
COPY (
  FROM providers WHERE city IS NOT NULL AND state IS NOT NULL
  UNION ALL
  SELECT p.* REPLACE (z.city AS city, z.state AS state) FROM providers p JOIN zips z USING (zip) WHERE p.city IS NULL OR p.state IS NULL
) TO 'out.csv';
COPY (FROM providers ANTI JOIN zips USING (zip) WHERE city IS NULL OR state IS NULL) TO 'out-errors.csv';
