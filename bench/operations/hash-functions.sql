-- customers
COPY (
  SELECT md5(cust_id || name) AS short,
    sha256(cust_id || phone) AS long
  FROM customers('day1')
) TO 'out.csv';
