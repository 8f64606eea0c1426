-- Dates count back from the day on which this is loaded, in the business's time zone.
INSERT INTO orders
  (order_id, customer_phone, status, eta, category, purchase_date, price, product, customer_email)
VALUES
  ('4521', '+52-55-8811-2299', 'entregado', current_date - 17, 'home_appliance', current_date - 20, 899, 'licuadora', NULL),
  ('4522', '+52-55-8811-2299', 'en tránsito', current_date + 2, 'home_appliance', current_date - 3, 349, 'tostador', NULL),
  ('4523', '+52-55-8811-2299', 'entregado', current_date - 19, 'electronics', current_date - 22, 2450, 'audífonos', NULL),
  ('4524', '+52-55-8811-2299', 'en preparación', current_date + 4, 'home_appliance', current_date - 1, 599, 'cafetera', NULL),
  ('4525', '+52-55-8811-2299', 'entregado', current_date - 2, 'electronics', current_date - 5, 3200, 'tableta', 'cliente@correo.example'),
  ('4599', '+52-55-0000-1111', 'entregado', current_date - 1, 'home_appliance', current_date - 2, 749, 'plancha', NULL);
