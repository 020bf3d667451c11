CREATE VIEW customers AS
SELECT n AS id, 'C' || lpad(n::VARCHAR, 9, '0') AS cust_id, '1' || digits(n, 'phone', 10) AS phone,
  if(chance(n, 'chinese', 30), pick(n, 'xing', ['周', '吴', '徐', '孙', '胡', '朱']) || pick(n, 'ming', ['静', '磊', '桂兰', '志强', '婷']),
    given_name(n) || ' ' || family_name(n)) AS name,
  town(n) AS city, if(chance(n, 'email', 95), lower(given_name(n) || '.' || family_name(n)) || n || '@example.com', NULL) AS email,
  pick(n, 'segment', ['RETAIL', 'SME', 'CORPORATE', 'PRIVATE']) AS segment, money(below(n, 'balance', 10000000)) AS balance,
  DATE '1950-01-01' + below(n, 'birth', 20000)::INTEGER AS birth, TIMESTAMP '2025-01-01' + to_seconds(below(n, 'updated', 365 * 86400)) AS updated
FROM range(1, scaled(1100000) + 1) rows(n);

COPY (FROM customers WHERE id <= scaled(1000000)) TO 'day1.csv';

COPY (
  SELECT * EXCLUDE (changed) REPLACE (
    if(changed, balance + money(1 + below(id, 'rise', 50000)), balance) AS balance,
    if(changed, TIMESTAMP '2026-01-01' + to_seconds(below(id, 'today', 86400)), updated) AS updated)
  FROM (SELECT *, id % 10 = 0 AND id <= scaled(1000000) AS changed FROM customers)
) TO 'day2.csv';
