-- customers
COPY (
  SELECT n.cust_id, n.name, n.balance, o.balance AS old_balance FROM customers('day2') n LEFT JOIN customers('day1') o USING (cust_id)
) TO 'out.csv';
