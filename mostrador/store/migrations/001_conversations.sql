-- One row: a database belongs to one business.
CREATE TABLE business (
  only_row  boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  id        text NOT NULL,
  paused_by text,
  edits     jsonb NOT NULL DEFAULT '{}' -- laid over the business file
);

CREATE TABLE conversations (
  id                  text PRIMARY KEY, -- also the workflow id
  channel             text NOT NULL,
  customer            text NOT NULL,    -- the phone, or the channel's id for someone without one
  phone               text,             -- E.164, as the channel authenticated it
  session             text NOT NULL,
  address             jsonb,            -- where a channel that pushes replies sends them
  language            text NOT NULL,
  unfinished          text NOT NULL DEFAULT '', -- the customer's words behind an open question
  proposal_message_id bigint,           -- its `propose` receipts wait for a yes
  proposed_at         timestamptz,
  held_by             text,
  held_until          timestamptz,
  created_at          timestamptz NOT NULL DEFAULT now(),
  last_message_at     timestamptz NOT NULL DEFAULT now() -- the customer's
);
CREATE INDEX conversations_by_customer ON conversations (customer);
CREATE INDEX conversations_by_recency ON conversations (last_message_at);

CREATE TABLE replies (
  id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  conversation_id text NOT NULL REFERENCES conversations ON DELETE CASCADE,
  key             text NOT NULL UNIQUE, -- its cause: one reply for each
  author          text,                 -- staff; null for the agent
  text            text NOT NULL,
  buttons         jsonb NOT NULL DEFAULT '[]',
  run_id          text,                 -- of the workflow that wrote it
  created_at      timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX replies_by_conversation ON replies (conversation_id, id);

-- The queue. A row is a customer's message, or an event: a call that the system owes the chat.
CREATE TABLE messages (
  id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  conversation_id text NOT NULL REFERENCES conversations ON DELETE CASCADE,
  external_id     text NOT NULL,
  text            text NOT NULL DEFAULT '',
  button          text,
  location        jsonb,
  attachment      jsonb,
  call            jsonb,  -- chosen by another agent in place of a decider
  event           jsonb,
  turn_id         bigint, -- the first of the fragments that are answered together
  reply_id        bigint REFERENCES replies,
  route           jsonb,
  model_calls     integer NOT NULL DEFAULT 0,
  tokens          integer NOT NULL DEFAULT 0,
  received_at     timestamptz NOT NULL DEFAULT clock_timestamp(),
  sent_at         timestamptz, -- by the channel's clock, where it gives one
  UNIQUE (conversation_id, external_id)
);
CREATE INDEX messages_by_conversation ON messages (conversation_id, id);
CREATE INDEX messages_waiting ON messages (conversation_id, id) WHERE reply_id IS NULL;
CREATE INDEX messages_by_reply ON messages (reply_id);
CREATE INDEX messages_by_time ON messages (received_at);

-- Every table of effects has a `call_key` that names the receipt of the call that wrote the row.
-- It is null where no call did, or where the receipt was erased with its conversation.
CREATE TABLE receipts (
  key         text PRIMARY KEY,
  position    bigint GENERATED ALWAYS AS IDENTITY,
  message_id  bigint NOT NULL REFERENCES messages ON DELETE CASCADE,
  tool        text NOT NULL GENERATED ALWAYS AS (call ->> 'tool') STORED,
  outcome     text NOT NULL GENERATED ALWAYS AS (result ->> 'outcome') STORED,
  order_id    text GENERATED ALWAYS AS (ltrim(result ->> 'order_id', '#')) STORED,
  call        jsonb NOT NULL,
  result      jsonb NOT NULL,
  workflow_id text NOT NULL,
  run_id      text NOT NULL,
  created_at  timestamptz NOT NULL DEFAULT clock_timestamp()
);
CREATE INDEX receipts_by_message ON receipts (message_id, position);
CREATE INDEX receipts_by_order ON receipts (order_id) WHERE order_id IS NOT NULL;
CREATE INDEX receipts_by_outcome ON receipts (tool, outcome, created_at);

-- The ledger of outside writes.
CREATE TABLE deliveries (
  id              bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  key             text NOT NULL UNIQUE,
  reference       text NOT NULL UNIQUE DEFAULT replace(gen_random_uuid()::text, '-', ''),
  conversation_id text REFERENCES conversations ON DELETE CASCADE,
  call_key        text,
  tool            text NOT NULL,
  connector       text NOT NULL,
  content         jsonb NOT NULL,
  state           text NOT NULL DEFAULT 'queued'
                  CHECK (state IN ('queued', 'sending', 'sent', 'failed', 'unknown')),
  told            text, -- the state that the customer last heard, where they wait for the end
  attempts        integer NOT NULL DEFAULT 0, -- claims so far; also tells one claim from the next
  claimed_until   timestamptz,
  handle          text,
  external_id     text,
  answer          jsonb NOT NULL DEFAULT '{}',
  error           text,
  settled_by      text, -- staff, where a person ended the doubt
  created_at      timestamptz NOT NULL DEFAULT now(),
  updated_at      timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX deliveries_unfinished ON deliveries (id) WHERE state <> 'sent' OR told <> 'sent';
CREATE INDEX deliveries_by_conversation ON deliveries (conversation_id);
