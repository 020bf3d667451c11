CREATE TABLE zips AS SELECT n AS number, (10000 + 2 * n)::VARCHAR AS zip, upper(town(n)) || ' ' || n % 97 AS city, state(n) AS state FROM range(40000) rows(n);
COPY (SELECT zip, city, state FROM zips) TO 'zips.csv';

CREATE MACRO filler(n, name, width) AS rpad(repeat(rpad('F' || below(n, name, 100000000), 20, ' '), width // 20), width, ' ');

-- One record in twenty lacks its city, its state or both. A fifth of those have an odd zip, which zips.csv does not know.
COPY (
  SELECT lpad(n::VARCHAR, 10, ' ') || rpad(upper(family_name(n)), 35, ' ') || rpad(upper(given_name(n)), 20, ' ') || filler(n, 'middle', 400)
    || rpad(1 + below(n, 'house', 9999) || ' ' || pick(n, 'street', ['HIGH', 'MILL', 'CHURCH', 'BIRCH', 'UNION']) || ' ST', 55, ' ')
    || rpad(if(chance(n, 'suite', 30), 'SUITE ' || below(n, 'door', 900), ''), 55, ' ')
    || rpad(if(broken AND below(n, 'lacks', 3) < 2, '', city), 40, ' ') || if(broken AND below(n, 'lacks', 3) > 0, '  ', state)
    || rpad((zip::INTEGER + (broken AND chance(n, 'odd', 20))::INTEGER) || if(chance(n, 'long', 60), digits(n, 'plus', 4), ''), 9, ' ')
    || rpad(digits(n, 'phone', 10), 14, ' ') || lpad(money(below(n, 'amount', 1000000))::VARCHAR, 10, ' ') || filler(n, 'tail', 521)
  FROM (SELECT n, chance(n, 'broken', 5) AS broken, below(n, 'zip', 40000) AS number FROM range(1, scaled(500000) + 1) rows(n)) JOIN zips USING (number)
) TO 'providers.dat' (FORMAT csv, HEADER false, QUOTE '');
