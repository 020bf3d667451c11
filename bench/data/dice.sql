-- Draws that depend only on the row's number and a name, so the data is the same on any machine.
CREATE MACRO below(n, name, size) AS (hash(hash(n) + hash(name) // 2 % 1000003::UHUGEINT) % size::UBIGINT)::BIGINT;
CREATE MACRO chance(n, name, percent) AS below(n, name, 100) < percent;
CREATE MACRO pick(n, name, choices) AS choices[1 + below(n, name, len(choices))];
CREATE MACRO money(cents) AS (cents::DECIMAL(14, 0) * 0.01)::DECIMAL(12, 2);
CREATE MACRO digits(n, name, width) AS lpad(below(n, name, 10 ** width)::VARCHAR, width, '0');
CREATE MACRO scaled(size) AS (size * getvariable('scale'))::BIGINT;
CREATE MACRO given_name(n) AS pick(n, 'given', ['Alice', 'Bruno', 'Chloe', 'Dmitri', 'Eva', 'Felix', 'Greta', 'Hassan', 'Ivy', 'Jonas', 'Kate', 'Leon']);
CREATE MACRO family_name(n) AS pick(n, 'family', ['Abbott', 'Brandt', 'Costa', 'Dunn', 'Ellis', 'Fischer', 'Grant', 'Haddad', 'Ito', 'Jensen', 'Kowal']);
CREATE MACRO town(n) AS pick(n, 'town', ['Akron', 'Boulder', 'Camden', 'Dayton', 'Everett', 'Fairfax', 'Glendale', 'Hartford', 'Irvine']);
CREATE MACRO state(n) AS pick(n, 'state', ['AL', 'CT', 'DE', 'IA', 'KS', 'MN', 'NV', 'OK', 'RI', 'TN', 'UT', 'VT']);
