-- customers
COPY (
  SELECT n.cust_id, CASE WHEN o.id IS NULL THEN 1 WHEN o.balance != n.balance THEN 2 ELSE 0 END AS NewLookupRow
  FROM customers('day2') n LEFT JOIN customers('day1') o USING (cust_id)
) TO 'out.csv';
