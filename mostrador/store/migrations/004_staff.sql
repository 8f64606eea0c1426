CREATE TABLE staff (
  id            bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  name          text NOT NULL,        -- as it is recorded beside each decision
  login         text NOT NULL UNIQUE, -- the name without case or accents
  password_hash text NOT NULL
);

CREATE TABLE staff_sessions (
  token_hash text PRIMARY KEY,
  staff_id   bigint NOT NULL REFERENCES staff ON DELETE CASCADE,
  expires_at timestamptz NOT NULL
);

CREATE TABLE login_attempts (
  source   text PRIMARY KEY, -- a digest of a login, an address or both
  attempts integer NOT NULL DEFAULT 1,
  since    timestamptz NOT NULL DEFAULT now()
);

-- Questions that the agent could not answer, and that staff have dealt with.
CREATE TABLE reviewed_questions (
  message_id  bigint PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
  reviewed_by text NOT NULL
);

CREATE FUNCTION needs_teaching(tool text, outcome text, result jsonb) RETURNS boolean IMMUTABLE
RETURN tool || '.' || outcome IN ('ask.clarify', 'ask.which', 'answer.unsupported')
    OR (tool = 'hand_off' AND result ->> 'reason' = 'not_understood');
CREATE INDEX receipts_of_misses ON receipts (message_id) WHERE needs_teaching(tool, outcome, result);

CREATE INDEX approvals_waiting ON approvals (id) WHERE state = 'pending';
CREATE INDEX conversations_by_phone_tail ON conversations (right(phone, 7));
CREATE INDEX requests_by_order ON replacement_requests (order_id);
CREATE INDEX requests_by_phone_tail ON replacement_requests (right(customer_phone, 7));
