-- Phones and statuses stay as the shop spells them; they are normalised when read.
CREATE TABLE orders (
  order_id       text PRIMARY KEY,
  customer_phone text NOT NULL,
  status         text NOT NULL,
  eta            date,
  category       text,
  purchase_date  date,
  price          numeric(14, 2),
  product        text,
  customer_email text
);
-- Every spelling of a phone ends in the same digits.
CREATE INDEX orders_by_phone ON orders (right(regexp_replace(customer_phone, '\D', '', 'g'), 7));
CREATE INDEX orders_by_date ON orders (purchase_date DESC NULLS LAST, order_id DESC);

CREATE TABLE replacement_requests (
  request_id       bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  order_id         text NOT NULL,
  customer_phone   text NOT NULL,
  decision         text NOT NULL
                   CHECK (decision IN ('approved', 'rejected', 'pending_approval', 'denied', 'expired')),
  reason           text NOT NULL,
  created_at       timestamptz NOT NULL DEFAULT now(),
  -- The reason as data, to say it in the customer's language.
  ruling           jsonb NOT NULL DEFAULT '{"ground": "recorded"}',
  customer_message text NOT NULL DEFAULT '',
  decided_by       text,
  standing         boolean NOT NULL DEFAULT true,
  call_key         text DEFAULT ''
);
CREATE UNIQUE INDEX one_standing_request ON replacement_requests (order_id, customer_phone)
  WHERE standing;

CREATE TABLE cancellations (
  order_id       text PRIMARY KEY,
  customer_phone text NOT NULL,
  approved_by    text NOT NULL,
  call_key       text,
  created_at     timestamptz NOT NULL DEFAULT now()
);
