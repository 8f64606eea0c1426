-- A dish has a row from its first sale or edit. Until then the business file speaks for it.
CREATE TABLE stock (
  item     text PRIMARY KEY,
  quantity integer NOT NULL CHECK (quantity >= 0),
  price    numeric(14, 2) CHECK (price >= 0), -- set in the console, in place of the file's
  sold_out boolean NOT NULL DEFAULT false
);

CREATE SEQUENCE food_order_numbers START 1001;

-- Points and coupon uses are read from these rows, so neither can count twice or outlive a
-- cancellation.
CREATE TABLE food_orders (
  order_id        text PRIMARY KEY REFERENCES orders ON DELETE CASCADE,
  customer_phone  text NOT NULL,
  conversation_id text REFERENCES conversations ON DELETE SET NULL,
  status          text NOT NULL DEFAULT 'received' CHECK (
                    status IN ('received', 'preparing', 'ready', 'shipped', 'delivered', 'cancelled')
                  ),
  bill            jsonb NOT NULL,
  total           numeric(14, 2) NOT NULL CHECK (total >= 0),
  coupon          text,
  destination     jsonb, -- null for a pickup
  remake_of       text,
  money_back      numeric(14, 2) NOT NULL DEFAULT 0 CHECK (money_back BETWEEN 0 AND total),
  placed_at       timestamptz NOT NULL,
  due_at          timestamptz NOT NULL,
  ready_at        timestamptz,
  moved_by        text,
  follow_at       timestamptz, -- when its workflow must next look at it
  call_key        text         -- null for sample rows
);
CREATE UNIQUE INDEX one_use_of_a_coupon ON food_orders (customer_phone, coupon)
  WHERE coupon IS NOT NULL AND status <> 'cancelled';
CREATE INDEX food_orders_by_customer ON food_orders (customer_phone, placed_at);
CREATE INDEX food_orders_by_conversation ON food_orders (conversation_id);
CREATE INDEX food_orders_by_time ON food_orders (placed_at);
CREATE INDEX food_orders_open ON food_orders (due_at) WHERE status NOT IN ('delivered', 'cancelled');
CREATE INDEX food_orders_remade ON food_orders (order_id) WHERE remake_of IS NOT NULL;
CREATE INDEX food_orders_to_follow ON food_orders (follow_at) WHERE follow_at IS NOT NULL;

CREATE TABLE complaints (
  ticket_id        bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  customer_phone   text NOT NULL,
  order_id         text,
  kinds            text[] NOT NULL,
  customer_message text NOT NULL,
  for_a_person     text, -- why no remedy was granted; null if one was
  worth            numeric(14, 2) NOT NULL DEFAULT 0, -- of the remake and the money back
  message_id       bigint NOT NULL,
  call_key         text NOT NULL,
  created_at       timestamptz NOT NULL DEFAULT now()
);
CREATE UNIQUE INDEX one_remedy_for_an_order ON complaints (order_id) WHERE for_a_person IS NULL;
CREATE INDEX complaints_by_customer ON complaints (customer_phone, created_at);
CREATE INDEX complaints_by_time ON complaints (created_at);

-- Granted for a complaint, and good only for that customer.
CREATE TABLE coupons (
  customer_phone text NOT NULL,
  code           text NOT NULL,
  offer          jsonb NOT NULL,
  call_key       text NOT NULL,
  created_at     timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (customer_phone, code)
);
