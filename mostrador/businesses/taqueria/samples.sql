-- A week of delivered orders, counted back from the moment at which this is loaded.
WITH sale (order_id, customer_phone, placed_at, lines) AS (
  VALUES
    ('1000', '+525588112299', greatest(now() - interval '50 minutes', current_date), '[
      {"item": "taco_suadero", "group": "tacos", "quantity": 4, "price": "16"},
      {"item": "horchata", "group": "drinks", "quantity": 1, "price": "20"}]'::jsonb),
    ('999', '+525588112299', now() - interval '3 days', '[
      {"item": "taco_pastor", "group": "tacos", "quantity": 8, "price": "15"}]')
  UNION ALL
  SELECT (900 + n)::text, '+5255000020' || lpad((n % 17)::text, 2, '0'),
    current_date - (1 + n * n / 11 % 6) + interval '14 hours' + n * interval '7 minutes',
    jsonb_build_array(
      jsonb_build_object(
        'item', (ARRAY['taco_pastor', 'taco_carnitas', 'taco_pastor'])[1 + n % 3],
        'group', 'tacos', 'quantity', 2 + n % 5, 'price', '15'),
      jsonb_build_object('item', 'horchata', 'group', 'drinks', 'quantity', 1 + n % 2, 'price', '20'))
  FROM generate_series(1, 40) AS n
), priced AS (
  SELECT sale.*, total, product FROM sale, LATERAL (
    SELECT sum(quantity * price) AS total, string_agg(quantity || ' ' || CASE
      WHEN item = 'horchata' THEN 'agua' || repeat('s', least(quantity - 1, 1)) || ' de horchata'
      ELSE replace(item, 'taco_', 'tacos de ') END, ', ') AS product
    FROM jsonb_to_recordset(lines) AS line (item text, quantity integer, price numeric)
  ) AS sums
), common AS (
  INSERT INTO orders (order_id, customer_phone, status, category, purchase_date, price, product)
  SELECT order_id, customer_phone, 'entregado', 'food', placed_at::date, total, product FROM priced
)
INSERT INTO food_orders (order_id, customer_phone, status, bill, total, placed_at, due_at)
SELECT order_id, customer_phone, 'delivered',
  jsonb_build_object('lines', lines, 'points_earned', floor(total / 10)::integer),
  total, placed_at, placed_at + interval '15 minutes'
FROM priced;
