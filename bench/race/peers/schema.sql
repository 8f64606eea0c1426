-- The shop's tables as a first build has them, and chat memory for a peer that brings none.
CREATE TABLE orders (
  order_id       integer PRIMARY KEY,
  customer_phone text NOT NULL,
  status         text NOT NULL,
  eta            date,
  category       text,
  purchase_date  date,
  price          numeric(10, 2)
);
CREATE TABLE replacement_requests (
  request_id     serial PRIMARY KEY,
  order_id       integer NOT NULL,
  customer_phone text NOT NULL,
  decision       text NOT NULL,
  reason         text NOT NULL,
  created_at     timestamptz NOT NULL DEFAULT now()
);
CREATE TABLE chat_memory (
  id         bigserial PRIMARY KEY,
  session_id text NOT NULL,
  role       text NOT NULL,
  content    text NOT NULL
);
CREATE INDEX chat_memory_by_session ON chat_memory (session_id, id);
