COPY (
  SELECT n AS id, digits(n, 'document', 11) AS document,
    pick(n, 'given', ['Estêvão', 'Lúcia', 'Cecília', 'Tomás', 'Vitória', 'Simão', 'Rita', 'Caio']) || ' ' || family_name(n) AS name,
    pick(n, 'city', ['Vitória', 'Cuiabá', 'Florianópolis', 'São Luís', 'Macapá', 'Natal']) AS city, state(n) AS state,
    digits(n, 'postcode', 8) AS postcode, pick(n, 'category', ['Saneamento', 'Previdência', 'Iluminação', 'Ciência', 'Cultura']) AS category,
    pick(n, 'status', ['PAID', 'PAID', 'OPEN', 'CANCELLED']) AS status, strftime(day, '%d/%m/%Y') AS issue_date,
    strftime(day + 30, '%d/%m/%Y') AS due_date, quantity, money(price) AS unit_price, money(price * quantity) AS amount,
    'AG-' || digits(n, 'agency', 4) AS agency,
    pick(n, 'note', ['', 'Manutenção de veículos', 'Aquisição de licenças', 'Lote 2; entrega em março', 'Obra "emergencial" concluída']) AS note
  FROM (
    SELECT n, DATE '2020-01-01' + below(n, 'day', 1970)::INTEGER AS day, 1 + below(n, 'quantity', 20) AS quantity, 100 + below(n, 'price', 99900) AS price
    FROM range(1, scaled(2000000) + 1) rows(n))
) TO 'payments-utf8.csv' (DELIMITER ';', FORCE_QUOTE *);
