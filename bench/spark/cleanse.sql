CREATE TEMPORARY VIEW lines USING text OPTIONS (path '../data/providers.dat');
CREATE TEMPORARY VIEW zips (zip STRING, city STRING, state STRING) USING csv OPTIONS (path '../data/zips.csv', header true);
CACHE TABLE providers AS
SELECT nullif(trim(substr(value, 1, 10)), '') AS id, nullif(trim(substr(value, 11, 35)), '') AS last_name,
  nullif(trim(substr(value, 46, 20)), '') AS first_name, nullif(trim(substr(value, 466, 55)), '') AS address1,
  nullif(trim(substr(value, 521, 55)), '') AS address2, nullif(trim(substr(value, 576, 40)), '') AS city,
  nullif(trim(substr(value, 616, 2)), '') AS state, left(nullif(trim(substr(value, 618, 9)), ''), 5) AS zip,
  nullif(trim(substr(value, 627, 14)), '') AS phone, nullif(trim(substr(value, 641, 10)), '') AS amount
FROM lines;
INSERT OVERWRITE DIRECTORY 'out' USING csv OPTIONS (header true)
SELECT * FROM providers WHERE city IS NOT NULL AND state IS NOT NULL
UNION ALL
SELECT id, last_name, first_name, address1, address2, z.city, z.state, zip, phone, amount
FROM providers p JOIN zips z USING (zip) WHERE p.city IS NULL OR p.state IS NULL;
INSERT OVERWRITE DIRECTORY 'out-errors' USING csv OPTIONS (header true)
SELECT p.* FROM providers p ANTI JOIN zips z ON p.zip = z.zip WHERE p.city IS NULL OR p.state IS NULL;
